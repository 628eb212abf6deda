#pragma once

#include "app/services/recommendation/customer_recommendations.h"
#include "ui/common/view_controller.h"

namespace goeswith {

/// Searches the customers, and requests the recommendations of one run for the selected customer.
class CustomersController : public ViewController {
    Q_OBJECT

public:
    explicit CustomersController(Session& session);

    bool hasCustomers() const { return getContext() && !getContext()->getSnapshot().history.empty(); }
    /// The customers that match the query.
    const std::vector<CustomerIndex>& getMatches() const { return matches_; }
    /// `noCustomer` if none is selected.
    CustomerIndex getCustomer() const { return customer_; }
    /// The selected customer's interactions, newest first: one for each item, without secondary rating criteria.
    std::vector<Interaction> listHistory() const;
    const CustomerRecommendations& getRecommendations() const { return recommendations_; }

    /// Matches a customer's id in the imported file exactly, or any part of a pseudonym.
    void setQuery(const QString& query);
    void selectCustomer(CustomerIndex customer);
    /// `run` may be null.
    void setRun(const Run* run);
    /// Opens Explore, personalized for the selected customer by the run. It does nothing without both.
    void exploreAsCustomer();

Q_SIGNALS:
    void matchesChanged();
    /// The selected customer's history is to be shown. Emitted only while the controller is active.
    void historyChanged();
    void recommendationsChanged();

private:
    void handleActivation() override { requestRecommendations(); }
    void updateMatches();
    void requestRecommendations();

    std::string query_;
    std::vector<CustomerIndex> matches_;
    CustomerIndex customer_ = noCustomer;
    std::optional<Run> run_;
    CustomerRecommendations recommendations_;
    TaskRunner requestRunner_;
};

} // namespace goeswith
