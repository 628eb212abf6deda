#include "ui/common/card_menu.h"

#include "app/services/review/rule_edits.h"
#include "ui/common/explanation_view.h"
#include "ui/common/widget_factory.h"

#include <QDialog>
#include <QMenu>

namespace goeswith {
namespace {

/// The context menu of one card. It deletes itself when it closes.
class CardMenu : public QMenu {
    Q_DECLARE_TR_FUNCTIONS(CardMenu)

public:
    CardMenu(Session& session, const Card& card, ItemIndex seedItem, QWidget* view) : QMenu(view), session_(session) {
        setAttribute(Qt::WA_DeleteOnClose);
        const Catalog& catalog = session.getContext()->getCatalog();
        const auto rules = session.getContext()->getRules();
        if (card.explanation) {
            addAction(tr("Why this item?"), [&session, item = card.item, explanation = *card.explanation, view] {
                openExplanationDialog(session, item, explanation, view);
            });
        }
        if (seedItem != noItem) {
            addRuleMenu(tr("Beside this seed"), makeItemRule(catalog, seedItem, card.item, RuleAction::None),
                        rules->getAction(RuleScope::Pair, seedItem, card.item));
        }
        addRuleMenu(tr("Everywhere"), makeItemRule(catalog, noItem, card.item, RuleAction::None),
                    rules->getAction(RuleScope::Item, noItem, card.item));
        if (seedItem != noItem && isComplement(catalog, {seedItem, card.item})) {
            constexpr int maxNameLength = 30;
            const Rule rule{RuleScope::Categories, catalog[seedItem].category, catalog[card.item].category};
            addRuleMenu(
                tr("%1 beside %2")
                    .arg(toQString(rule.to).right(maxNameLength), toQString(rule.from).right(maxNameLength)),
                rule,
                rules->getAction(RuleScope::Categories, catalog.getCategory(seedItem), catalog.getCategory(card.item)));
        }
    }

private:
    static void openExplanationDialog(Session& session, ItemIndex item, const Explanation& explanation,
                                      QWidget* parent) {
        auto* view = new ExplanationView(session);
        view->setFixedSize(420, 340);
        view->showItemExplanation(item, explanation);
        makeDialog(tr("Why this item"), makeColumn({view}), parent)->open();
    }

    /// Adds a submenu whose entries store `rule` with each possible action.
    void addRuleMenu(const QString& title, Rule rule, RuleAction currentAction) {
        QMenu* submenu = addMenu(escapeMnemonics(title));
        for (const auto& [action, text] : {std::pair(RuleAction::Pin, tr("Pin: show it first")),
                                           {RuleAction::Boost, tr("Boost: rank it higher")},
                                           {RuleAction::Hide, tr("Hide")},
                                           {RuleAction::None, tr("No rule")}}) {
            rule.action = action;
            QAction* entry =
                submenu->addAction(text, [&edits = session_.getEdits(), rule] { edits.submitRules({rule}); });
            entry->setCheckable(true);
            entry->setChecked(action == currentAction);
        }
    }

    Session& session_;
};

} // namespace

void installCardMenu(CardView& view, Session& session, const std::function<ItemIndex()>& getSeedItem) {
    QObject::connect(&view, &CardView::menuRequested, &view,
                     [&view, &session, getSeedItem](const Card& card, QPoint globalPosition) {
                         (new CardMenu(session, card, getSeedItem(), &view))->popup(globalPosition);
                     });
}

} // namespace goeswith
