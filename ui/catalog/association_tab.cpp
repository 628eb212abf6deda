#include "ui/catalog/association_tab.h"

#include "ui/common/card_view.h"
#include "ui/common/table_view.h"
#include "ui/common/widget_factory.h"

#include <QDoubleSpinBox>

namespace goeswith {
namespace {

QDoubleSpinBox* makePercentageBox(const QString& help, const char* objectName, double fraction) {
    QDoubleSpinBox* box = makeAmountBox(help, objectName, {});
    box->setDecimals(3);
    box->setRange(0.001, 100);
    box->setSuffix(" %");
    box->setValue(100 * fraction);
    return box;
}

QStringList formatRuleCells(const Catalog& catalog, const AssociationRule& rule) {
    QStringList antecedentTitles;
    for (const ItemIndex item : rule.antecedent) {
        antecedentTitles << formatTitle(catalog[item]);
    }
    return {antecedentTitles.join(" + "),
            formatTitle(catalog[rule.consequent]),
            QString::number(rule.basketCount),
            QString::number(100 * rule.support, 'f', 2) + '%',
            QString::number(100 * rule.confidence, 'f', 1) + '%',
            QString::number(rule.lift, 'f', 1)};
}

} // namespace

AssociationTab::AssociationTab(Session& session)
    : controller_(session), statusLabel_(makeNoteLabel()), ruleTable_(new TableView("associationRules")),
      cardView_(new CardView(session.getThumbnails(), CardView::Mode::Strip, "ruleCards")) {
    statusLabel_->setObjectName("ruleCount");
    setLayout(makeColumn({makeOptionRow(), statusLabel_, ruleTable_, cardView_}));

    controller_.trackVisibility(*this);
    connect(cardView_, &CardView::itemActivated, &session.getNavigator(), &Navigator::seedRequested);
    connect(ruleTable_, &TableView::rowHighlighted, this, &AssociationTab::showRuleItems);
    connect(&controller_, &AssociationController::miningStarted, this,
            [this] { statusLabel_->setText(tr("Mining…")); });
    connect(&controller_, &AssociationController::miningFailed, statusLabel_, &QLabel::setText);
    connect(&controller_, &AssociationController::rulesChanged, this, &AssociationTab::showRules);
}

QLayout* AssociationTab::makeOptionRow() {
    QDoubleSpinBox* supportBox =
        makePercentageBox(tr("Support: the least share of all baskets that hold a rule's items"), "support",
                          controller_.getOptions().minSupport);
    QDoubleSpinBox* confidenceBox =
        makePercentageBox(tr("Confidence: how often the baskets with the first items also hold the last"), "confidence",
                          controller_.getOptions().minConfidence);
    QComboBox* directionSelector = makeComboBox(tr("Direction"), "direction");
    directionSelector->setMinimumContentsLength(20);
    // In the order of RuleDirection.
    directionSelector->addItems({tr("Both directions"), tr("Toward the cheaper item"), tr("Toward the commoner item")});
    const auto applyOptions = [=, this] {
        MiningOptions options = controller_.getOptions();
        options.minSupport = supportBox->value() / 100;
        options.minConfidence = confidenceBox->value() / 100;
        options.direction = static_cast<RuleDirection>(directionSelector->currentIndex());
        controller_.setOptions(options);
    };
    connect(supportBox, &QDoubleSpinBox::valueChanged, this, applyOptions);
    connect(confidenceBox, &QDoubleSpinBox::valueChanged, this, applyOptions);
    connect(directionSelector, &QComboBox::currentIndexChanged, this, applyOptions);
    connect(&controller_, &AssociationController::minSupportSuggested, this,
            [supportBox](double minSupport) { supportBox->setValue(100 * minSupport); });
    return makeRow({makeLabel(tr("Support"), "quiet"), supportBox, makeLabel(tr("Confidence"), "quiet"), confidenceBox,
                    directionSelector, 1});
}

void AssociationTab::showRules() {
    const auto rules = controller_.getRules();
    if (!rules) {
        ruleTable_->setTable({});
        cardView_->getModel().setCards(nullptr, {});
        return;
    }
    const auto context = controller_.getContext();
    statusLabel_->setText(
        tr("%L1 rules in %L2 baskets. Lift says how many times more often than by chance the items are together.")
            .arg(rules->size())
            .arg(context->getSnapshot().baskets.getRowCount()));
    ruleTable_->setTable({tr("Who buys"), tr("Also buys"), tr("Baskets"), tr("Support"), tr("Confidence"), tr("Lift")},
                         static_cast<int>(rules->size()), [context, rules](int row, int column) {
                             return formatRuleCells(context->getCatalog(), (*rules)[row]).at(column);
                         });
    ruleTable_->selectRow(0);
}

void AssociationTab::showRuleItems(int row) {
    const AssociationRule& rule = controller_.getRules()->at(row);
    std::vector<Card> cards = makeCards(rule.antecedent);
    cards.push_back({.item = rule.consequent, .badge = tr("also")});
    cardView_->getModel().setCards(controller_.getContext(), std::move(cards));
}

} // namespace goeswith
