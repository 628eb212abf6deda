#pragma once

#include "app/services/recommendation/customer_recommendations.h"
#include "ui/common/view_controller.h"

namespace goeswith {

/// Mines the association rules of the workspace's baskets whenever the options or the catalog change.
class AssociationController : public ViewController {
    Q_OBJECT

public:
    explicit AssociationController(Session& session);

    const MiningOptions& getOptions() const { return options_; }
    /// Null until the rules of the current catalog have been mined.
    const std::shared_ptr<const std::vector<AssociationRule>>& getRules() const { return rules_; }
    void setOptions(const MiningOptions& options);

Q_SIGNALS:
    /// A new catalog suggests this `MiningOptions::minSupport`. It takes effect through `setOptions`.
    void minSupportSuggested(double minSupport);
    void miningStarted();
    void miningFailed(const QString& message);
    void rulesChanged();

private:
    void handleActivation() override { mineRules(); }
    void reset();
    void mineRules();

    MiningOptions options_{.minSupport = 0.01, .minConfidence = 0.2, .maxLength = 0, .direction = RuleDirection::Both};
    std::shared_ptr<const std::vector<AssociationRule>> rules_;
    TaskRunner miningRunner_;
};

} // namespace goeswith
