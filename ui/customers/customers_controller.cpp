#include "ui/customers/customers_controller.h"

#include "core/util/strings.h"

#include <ranges>
#include <set>

namespace goeswith {

CustomersController::CustomersController(Session& session)
    : ViewController(session), requestRunner_(session.getErrors().getHandler()) {
    connect(&session.getEdits(), &EditController::edited, this, &CustomersController::requestRecommendations);
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, [this] {
        requestRunner_.cancel();
        customer_ = noCustomer;
        run_.reset();
        updateMatches();
    });
}

std::vector<Interaction> CustomersController::listHistory() const {
    std::vector<Interaction> interactions;
    std::set<ItemIndex> listedItems;
    for (const Interaction& interaction :
         std::views::reverse(getContext()->getSnapshot().history.getInteractions(customer_))) {
        if (interaction.criterion == 0 && listedItems.insert(interaction.item).second) {
            interactions.push_back(interaction);
        }
    }
    return interactions;
}

void CustomersController::setQuery(const QString& query) {
    query_ = query.trimmed().toStdString();
    updateMatches();
}

void CustomersController::selectCustomer(CustomerIndex customer) {
    customer_ = customer;
    requestRecommendations();
}

void CustomersController::setRun(const Run* run) {
    run_ = run != nullptr ? std::optional(*run) : std::nullopt;
    requestRecommendations();
}

void CustomersController::exploreAsCustomer() {
    if (run_ && customer_ != noCustomer) {
        Q_EMIT getSession().getNavigator().customerRequested(customer_, *run_);
    }
}

void CustomersController::updateMatches() {
    matches_.clear();
    if (const auto& context = getContext()) {
        std::optional<CustomerIndex> exactMatch;
        if (!query_.empty()) {
            getSession().getErrors().tryRun([&] { exactMatch = findCustomer(context->getData(), query_); });
        }
        const std::string foldedQuery = foldCase(query_);
        const InteractionHistory& history = context->getSnapshot().history;
        for (CustomerIndex customer = 0; customer < history.getCustomerCount(); ++customer) {
            if (query_.empty() || customer == exactMatch || history[customer].getStableName().contains(foldedQuery)) {
                matches_.push_back(customer);
            }
        }
    }
    Q_EMIT matchesChanged();
}

void CustomersController::requestRecommendations() {
    constexpr std::size_t recommendationCount = 20;
    if (!getContext() || customer_ == noCustomer || !isActive()) {
        return;
    }
    Q_EMIT historyChanged();
    if (!run_) {
        return;
    }
    const auto recommend = [context = getContext(), run = *run_, customer = customer_] {
        return recommendForCustomer(*context->getModelCache().loadModel(run), *context->getRules(), customer,
                                    recommendationCount);
    };
    requestRunner_.start(recommend, [this](const CustomerRecommendations& recommendations) {
        recommendations_ = recommendations;
        Q_EMIT recommendationsChanged();
    });
}

} // namespace goeswith
