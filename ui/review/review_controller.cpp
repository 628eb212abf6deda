#include "ui/review/review_controller.h"

#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "core/models/registry/model_registry.h"

namespace goeswith {

ReviewController::ReviewController(Session& session)
    : ViewController(session), loadRunner_(session.getErrors().getHandler()),
      approvalRunner_(session.getErrors().getHandler()) {
    // `runsChanged` follows every `workspaceChanged`.
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, [this] { runId_.reset(); });
    connect(&session.getRunList(), &RunListController::runsChanged, this, &ReviewController::loadReview);
}

ReviewController::State ReviewController::getState() const {
    if (review_) {
        return State::Ready;
    }
    if (findPublishedRun(getRuns()) != nullptr) {
        return State::Loading;
    }
    return getContext()->getData().getAdvice().level == DataAdvice::Level::None ? State::NoTrainingData
                                                                                : State::Untrained;
}

TrainingConfig ReviewController::getTrainingConfig() const {
    if (const Run* run = findPublishedRun(getRuns()); run != nullptr && run->config.modelName != fallbackModelName) {
        return run->config;
    }
    return makeDefaultRefitConfig(getContext()->getData());
}

int ReviewController::countReviewedItems() const {
    const auto rules = review_->getContext()->getRules();
    return static_cast<int>(
        std::ranges::count_if(review_->getQueue(), [&](ItemIndex item) { return isReviewed(*rules, item); }));
}

void ReviewController::fetchImages() {
    getSession().getJobQueue().enqueue(makeFetchJob());
}

void ReviewController::train() {
    if (countRemoteImages() > 0) {
        fetchImages();
    }
    // The job is queued even if a run of this config exists: only the worker, which reloads the decisions, can tell
    // whether that run is current.
    getSession().getJobQueue().enqueue(makeTrainJob(tr("Learning what goes together"), getTrainingConfig()));
}

void ReviewController::approveAll(float minProbability) {
    approvalRunner_.startWithProgress(
        [review = review_, minProbability](const ProgressCallbacks& callbacks) {
            return review->findBulkApprovals(minProbability, callbacks);
        },
        [this](const QString& progress) { Q_EMIT approvalProgressChanged(progress); },
        [this](const std::vector<Rule>& rules) {
            getSession().getEdits().submitRules(rules);
            Q_EMIT approvalFinished();
        });
}

void ReviewController::loadReview() {
    const Run* run = findPublishedRun(getRuns());
    if (run == nullptr || run->id != runId_) {
        loadRunner_.cancel();
        approvalRunner_.cancel();
        runId_.reset();
        review_ = nullptr;
        Q_EMIT reviewChanged();
    }
    if (run != nullptr && !runId_ && isActive()) {
        runId_ = run->id;
        loadRunner_.startWithProgress(
            [context = getContext(), run = *run](const ProgressCallbacks& callbacks) {
                return std::make_shared<const Review>(context, run, callbacks);
            },
            [this](const QString& progress) { Q_EMIT loadProgressChanged(progress); },
            [this](const std::shared_ptr<const Review>& review) {
                review_ = review;
                Q_EMIT stateChanged();
                Q_EMIT reviewChanged();
            });
    }
    Q_EMIT stateChanged();
}

} // namespace goeswith
