#include "ui/common/explanation_view.h"

#include "app/reporting/explanation_text.h"
#include "app/reporting/model_text.h"
#include "ui/common/widget_factory.h"

namespace goeswith {

ExplanationView::ExplanationView(Session& session)
    : session_(session), headingLabel_(makeLabel({}, "heading")), textLabel_(makeNoteLabel()),
      cardView_(new CardView(session.getThumbnails(), CardView::Mode::Tiles, "reasonCards")) {
    headingLabel_->setWordWrap(true);
    headingLabel_->setMinimumWidth(1);
    textLabel_->setObjectName("reason");
    cardView_->setAccessibleName(tr("The items that the suggestion rests on"));
    setLayout(makeColumn({makeLabel(tr("WHY"), "section"), headingLabel_, textLabel_, cardView_}));
    setFixedWidth(262);
}

void ExplanationView::setContent(const QString& heading, const QString& text, std::vector<Card> cards) {
    headingLabel_->setText(heading.left(120));
    textLabel_->setText(text);
    cardView_->getModel().setCards(session_.getContext(), std::move(cards));
}

void ExplanationView::showItemExplanation(ItemIndex item, const Explanation& explanation) {
    std::vector<Card> cards;
    cards.reserve(explanation.similarSeeds.size());
    for (const auto& similarSeed : explanation.similarSeeds) {
        cards.push_back({.item = similarSeed.item, .evidenceText = tr("%1×").arg(similarSeed.coPurchaseCount)});
    }
    setContent(formatTitle(session_.getContext()->getCatalog()[item]), toQString(describeExplanation(explanation)),
               std::move(cards));
}

void ExplanationView::showCustomerExplanation(ItemIndex item, const CustomerExplanation& explanation) {
    QStringList paragraphs;
    if (!explanation.traits.empty()) {
        QStringList lines{tr("What speaks for it:")};
        for (const TraitContribution& trait : explanation.traits) {
            lines << "• " + toQString(formatTraitContribution(trait));
        }
        paragraphs << lines.join('\n');
    }
    if (!explanation.items.empty()) {
        paragraphs << tr("Because of these, from the customer's history:");
    }
    if (paragraphs.isEmpty()) {
        paragraphs << tr("It suits customers in general; nothing in this one's history stands out.");
    }
    setContent(formatTitle(session_.getContext()->getCatalog()[item]), paragraphs.join("\n\n"),
               makeCards(explanation.items));
}

} // namespace goeswith
