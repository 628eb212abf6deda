#include "ui/customers/customers_page.h"

#include "core/models/classic/traits.h"
#include "core/util/strings.h"
#include "ui/common/card_menu.h"
#include "ui/common/card_view.h"
#include "ui/common/empty_state.h"
#include "ui/common/explanation_view.h"
#include "ui/common/model_run_view.h"
#include "ui/common/table_view.h"
#include "ui/common/widget_factory.h"
#include "ui/customers/factor_tab.h"

#include <QTabWidget>

namespace goeswith {
namespace {

Card makeInteractionCard(const Interaction& interaction) {
    Card card{.item = interaction.item};
    if (interaction.isRated()) {
        card.badge = QString("★ %1").arg(interaction.rating);
    } else if (interaction.quantity == 0) {
        card.badge = CustomersPage::tr("viewed");
    }
    return card;
}

} // namespace

CustomersPage::CustomersPage(Session& session)
    : controller_(session), stack_(new QStackedWidget), customerTable_(new TableView("customers")),
      traitsLabel_(makeLabel({}, "quiet")),
      historyView_(new CardView(session.getThumbnails(), CardView::Mode::Strip, "history")),
      recommendationView_(new CardView(session.getThumbnails(), CardView::Mode::Grid, "customerSuggestions")) {
    auto* placeholder = new EmptyState;
    placeholder->showPrompt(
        tr("No customers yet"),
        tr("Import orders or ratings that have customer ids. Only a pseudonym of each customer is kept."),
        tr("Import…"), [&session] { Q_EMIT session.getNavigator().importRequested({}); });
    auto* factorTab = new FactorTab(session);
    QTabWidget* tabs =
        makeTabWidget("customerTabs", {{makeRecommendationTab(), tr("Suggestions")}, {factorTab, tr("Factors")}});
    QPushButton* exploreButton =
        makeButton(tr("Explore as this customer"), "personalise", [this] { controller_.exploreAsCustomer(); });
    exploreButton->setToolTip(
        makeTooltip(tr("A seed's complements, tilted toward what this model thinks the customer likes")));
    QBoxLayout* header = makeRow({makeLabel(tr("Customers"), "title"), 1, makeLabel(tr("Model"), "quiet"),
                                  runView_->getModelSelector(), exploreButton});
    stack_->addWidget(placeholder);
    stack_->addWidget(wrapLayout(makeColumn({header, tabs})));
    setLayout(makeColumn({stack_}));

    controller_.trackVisibility(*this);
    connect(runView_, &ModelRunView::runChanged, this, [=, this] {
        exploreButton->setEnabled(runView_->getRun() != nullptr);
        factorTab->setRun(runView_->getRun());
        controller_.setRun(runView_->getRun());
    });
    connect(&session.getNavigator(), &Navigator::configRequested, runView_, &ModelRunView::selectConfig);
    connect(&controller_, &CustomersController::matchesChanged, this, &CustomersPage::showMatches);
    connect(&controller_, &CustomersController::historyChanged, this, &CustomersPage::showHistory);
    connect(&controller_, &CustomersController::recommendationsChanged, this, &CustomersPage::showRecommendations);
}

QWidget* CustomersPage::makeRecommendationTab() {
    Session& session = controller_.getSession();
    auto* explanationView = new ExplanationView(session);
    runView_ = new ModelRunView(session, {ModelDefinition::Family::Customers, ModelDefinition::Family::Neighbors},
                                wrapLayout(makeRow({recommendationView_, explanationView})));
    installCardMenu(*recommendationView_, session, [] { return noItem; });
    traitsLabel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    QLineEdit* searchField = makeLineEdit(tr("Search for a customer"), "customerSearch");
    QWidget* searchPanel = wrapLayout(makeColumn({searchField, customerTable_}));
    searchPanel->setFixedWidth(210);
    QBoxLayout* customerLayout =
        makeColumn({traitsLabel_, historyView_, makeLabel(tr("SUGGESTIONS"), "section"), runView_});
    customerLayout->setSpacing(2);
    QBoxLayout* layout = makeRow({searchPanel, customerLayout});
    layout->setSpacing(16);

    connect(searchField, &QLineEdit::textChanged, &controller_, &CustomersController::setQuery);
    connect(customerTable_, &TableView::rowHighlighted, this,
            [this](int row) { controller_.selectCustomer(controller_.getMatches().at(row)); });
    connect(historyView_, &CardView::itemActivated, &session.getNavigator(), &Navigator::seedRequested);
    connect(recommendationView_, &CardView::rowHighlighted, this, [this, explanationView](int row) {
        const CustomerRecommendations& recommendations = controller_.getRecommendations();
        explanationView->showCustomerExplanation(recommendations.suggestions.at(row).item,
                                                 recommendations.explanations.at(row));
    });
    return wrapLayout(layout);
}

void CustomersPage::showMatches() {
    stack_->setCurrentIndex(controller_.hasCustomers() ? 1 : 0);
    const std::vector<CustomerIndex>& matches = controller_.getMatches();
    customerTable_->setTable({tr("Customer"), tr("Lines")}, static_cast<int>(matches.size()),
                             [context = controller_.getContext(), matches](int row, int column) {
                                 const InteractionHistory& history = context->getSnapshot().history;
                                 if (column == 0) {
                                     return toQString(history[matches[row]].getStableName());
                                 }
                                 return QString::number(std::ranges::count(history.getInteractions(matches[row]), 0,
                                                                           &Interaction::criterion));
                             });
    customerTable_->selectRow(0);
}

void CustomersPage::showHistory() {
    const auto& context = controller_.getContext();
    const InteractionHistory& history = context->getSnapshot().history;
    const CustomerIndex customer = controller_.getCustomer();
    const std::string traits =
        joinStrings(extractTraits(context->getCatalog(), history, customer, DataSplit::Test), "   ·   ");
    traitsLabel_->setText(
        tr("%1's history   ·   %2").arg(toQString(history[customer].getStableName()), toQString(traits)));
    std::vector<Card> cards;
    std::ranges::transform(controller_.listHistory(), std::back_inserter(cards), makeInteractionCard);
    historyView_->getModel().setCards(context, std::move(cards));
}

void CustomersPage::showRecommendations() {
    const ScoredItems& suggestions = controller_.getRecommendations().suggestions;
    recommendationView_->getModel().setCards(controller_.getContext(), makeCards(suggestions));
    recommendationView_->setCurrentRow(0);
    runView_->showMessage(suggestions.empty()
                              ? tr("This model has nothing for the customer. content and hybrid answer for everyone.")
                              : "");
}

} // namespace goeswith
