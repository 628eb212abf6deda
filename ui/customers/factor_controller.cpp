#include "ui/customers/factor_controller.h"

namespace goeswith {

FactorController::FactorController(Session& session)
    : ViewController(session), loadRunner_(session.getErrors().getHandler()) {
    connect(&session.getEdits(), &EditController::edited, this, &FactorController::requestFactors);
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, [this] { setRun(nullptr); });
}

void FactorController::setRun(const Run* run) {
    loadRunner_.cancel();
    run_ = run != nullptr ? std::optional(*run) : std::nullopt;
    factors_.clear();
    currentIndex_ = 0;
    Q_EMIT factorsCleared();
    requestFactors();
}

void FactorController::renameCurrentFactor(const QString& name) {
    if (run_) {
        getSession().getEdits().submitEdit([&, run = *run_](const WorkspaceContext&) {
            return makeFactorNameEdit(run, currentIndex_, name.trimmed().toStdString());
        });
    }
}

void FactorController::requestFactors() {
    if (!run_ || !isActive()) {
        return;
    }
    loadRunner_.start(
        [context = getContext(), run = *run_] { return loadFactors(*context->getModelCache().loadModel(run)); },
        [this](const std::vector<FactorView>& factors) {
            factors_ = factors;
            Q_EMIT factorsLoaded();
        });
}

} // namespace goeswith
