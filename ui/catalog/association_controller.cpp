#include "ui/catalog/association_controller.h"

namespace goeswith {

AssociationController::AssociationController(Session& session)
    : ViewController(session), miningRunner_([this](const QString& message) { Q_EMIT miningFailed(message); }) {
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, &AssociationController::reset);
}

void AssociationController::setOptions(const MiningOptions& options) {
    options_ = options;
    mineRules();
}

void AssociationController::reset() {
    miningRunner_.cancel();
    rules_ = nullptr;
    Q_EMIT rulesChanged();
    if (const SparseMatrix& baskets = getContext()->getSnapshot().baskets; baskets.getRowCount() > 0) {
        // A rule needs three baskets at least. Long baskets need a higher support, or nearly every itemset is frequent.
        const double meanLength = static_cast<double>(baskets.getEntries().size()) / baskets.getRowCount();
        Q_EMIT minSupportSuggested(std::max(2.95 / baskets.getRowCount(), meanLength * meanLength * 2e-5));
    }
    mineRules();
}

void AssociationController::mineRules() {
    if (!getContext() || !isActive()) {
        return;
    }
    Q_EMIT miningStarted();
    const auto mine = [context = getContext(), options = options_] {
        return std::make_shared<const std::vector<AssociationRule>>(mineBasketRules(context->getSnapshot(), options));
    };
    miningRunner_.start(mine, [this](const auto& rules) {
        rules_ = rules;
        Q_EMIT rulesChanged();
    });
}

} // namespace goeswith
