#include "ui/review/overview_tab.h"

#include "ui/common/card_menu.h"
#include "ui/common/card_view.h"
#include "ui/common/widget_factory.h"

namespace goeswith {

OverviewTab::OverviewTab(Session& session)
    : controller_(session), summaryLabel_(makeNoteLabel()),
      uncoveredView_(new CardView(session.getThumbnails(), CardView::Mode::Grid, "withoutSuggestions")),
      overexposedView_(new CardView(session.getThumbnails(), CardView::Mode::Grid, "tooOften")) {
    summaryLabel_->setObjectName("overview");
    QLabel* uncoveredHeading = makeLabel(tr("Without suggestions: click one to pin something for it"), "heading");
    QLabel* overexposedHeading = makeLabel(tr("Suggested too often: right-click one to hide it"), "heading");
    setLayout(makeColumn({summaryLabel_, makeRow({makeColumn({uncoveredHeading, uncoveredView_}),
                                                  makeColumn({overexposedHeading, overexposedView_})})}));
    installCardMenu(*overexposedView_, session, [] { return noItem; });

    controller_.trackVisibility(*this);
    connect(uncoveredView_, &CardView::itemActivated, this, &OverviewTab::seedSelected);
    connect(&controller_, &OverviewController::progressChanged, summaryLabel_, &QLabel::setText);
    connect(&controller_, &OverviewController::overviewComputed, this, &OverviewTab::showOverview);
}

void OverviewTab::setReview(std::shared_ptr<const Review> review) {
    uncoveredView_->getModel().setCards(nullptr, {});
    overexposedView_->getModel().setCards(nullptr, {});
    controller_.setReview(std::move(review));
}

void OverviewTab::showOverview(const ReviewOverview& overview) {
    const Review& review = *controller_.getReview();
    summaryLabel_->setText(tr("%L1 of %L2 products have no suggestion. %L3 items are suggested somewhere, and %L4 of "
                              "them over five times as often as is usual in their category.")
                               .arg(overview.itemsWithoutSuggestions.size())
                               .arg(review.getQueue().size())
                               .arg(overview.suggestedItemCount)
                               .arg(overview.overexposedItems.size()));
    std::vector<Card> cards;
    cards.reserve(overview.overexposedItems.size());
    for (const ReviewOverview::Exposure& exposure : overview.overexposedItems) {
        cards.push_back({.item = exposure.item, .evidenceText = tr("in %Ln lists", nullptr, exposure.listCount)});
    }
    uncoveredView_->getModel().setItems(review.getContext(), overview.itemsWithoutSuggestions);
    overexposedView_->getModel().setCards(review.getContext(), std::move(cards));
}

} // namespace goeswith
