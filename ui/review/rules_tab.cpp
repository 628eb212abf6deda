#include "ui/review/rules_tab.h"

#include "ui/common/filter_form.h"
#include "ui/common/seed_picker.h"
#include "ui/common/table_view.h"
#include "ui/common/widget_factory.h"

namespace goeswith {
namespace {

/// `name` is `Rule::from` or `Rule::to`: an item id, a category, or empty for every seed.
QString formatRuleOperand(const Catalog& catalog, RuleScope scope, const std::string& name) {
    if (const auto item = scope == RuleScope::Categories ? std::nullopt : catalog.findItem(name)) {
        return RulesTab::tr("%1 (%2)").arg(formatTitle(catalog[*item]), toQString(name));
    }
    return name.empty() ? RulesTab::tr("every seed") : toQString(name);
}

} // namespace

RulesTab::RulesTab(Session& session) : controller_(session), ruleTable_(new TableView("ruleTable")) {
    QLabel* helpLabel = makeNoteLabel(tr(
        "For a rule on one item, right-click its card. Rules and filters hold in Explore, Review and exports alike."));
    QBoxLayout* layout =
        makeRow({makeColumn({makeLabel(tr("FILTERS"), "section"), new FilterForm(session)}),
                 makeColumn({makeLabel(tr("RULES AND VERDICTS"), "section"), makeEditRow(), ruleTable_, helpLabel})});
    layout->setSpacing(24);
    setLayout(layout);

    controller_.trackVisibility(*this);
    connect(&controller_, &RulesController::rulesChanged, this, &RulesTab::showRules);
}

QLayout* RulesTab::makeEditRow() {
    QComboBox* actionSelector = makeComboBox(tr("What the rule does"), "ruleAction");
    actionSelector->setMinimumContentsLength(5);
    actionSelector->addItem(tr("Hide"), static_cast<int>(RuleAction::Hide));
    actionSelector->addItem(tr("Boost"), static_cast<int>(RuleAction::Boost));
    actionSelector->addItem(tr("Pin"), static_cast<int>(RuleAction::Pin));
    QComboBox* sourceSelector = makeComboBox(tr("The seeds' category"), "ruleSource");
    QComboBox* targetSelector = makeComboBox(tr("The suggested category"), "ruleTarget");
    connect(&controller_.getSession().getWorkspace(), &WorkspaceController::workspaceChanged, this, [=, this] {
        populateCategories(*sourceSelector, controller_.getContext().get());
        populateCategories(*targetSelector, controller_.getContext().get());
    });
    QPushButton* addButton = makeButton(tr("Add"), "addRule", [=, this] {
        controller_.addCategoryRule(sourceSelector->currentData().toString().toStdString(),
                                    targetSelector->currentData().toString().toStdString(),
                                    static_cast<RuleAction>(actionSelector->currentData().toInt()));
    });
    QPushButton* removeButton = makeButton(tr("Remove selected"), "removeRule",
                                           [this] { controller_.removeRules(ruleTable_->getSelectedRows()); });
    return makeRow(
        {actionSelector, targetSelector, makeLabel(tr("beside")), sourceSelector, addButton, 1, removeButton});
}

void RulesTab::showRules() {
    const auto rules = controller_.getRules();
    if (!rules) {
        ruleTable_->setTable({});
        return;
    }
    ruleTable_->setTable({tr("Rule"), tr("Suggestion"), tr("Beside")}, static_cast<int>(rules->size()),
                         [context = controller_.getContext(), rules](int row, int column) {
                             const Rule& rule = (*rules)[row];
                             if (column == 0) {
                                 return toQString(ruleActionNames.at(static_cast<int>(rule.action)));
                             }
                             return formatRuleOperand(context->getCatalog(), rule.scope,
                                                      column == 1 ? rule.to : rule.from);
                         });
}

} // namespace goeswith
