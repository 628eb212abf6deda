#include "ui/train/train_controller.h"

#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "core/models/registry/model_registry.h"

namespace goeswith {

TrainController::TrainController(Session& session) : ViewController(session) {
    // The timer coalesces progress reports, so that a fast job cannot flood the view with repaints.
    progressTimer_.setSingleShot(true);
    progressTimer_.setInterval(std::chrono::milliseconds(120));
    connect(&progressTimer_, &QTimer::timeout, this, &TrainController::shownRunChanged);
    connect(&session.getJobQueue(), &JobQueue::progressChanged, this, [this] {
        if (!progressTimer_.isActive()) {
            progressTimer_.start();
        }
    });
    connect(&session.getJobQueue(), &JobQueue::queueChanged, this, &TrainController::shownRunChanged);
    connect(&session.getRunList(), &RunListController::runsChanged, this, [this] {
        if (findSelectedRun() == nullptr) {
            selectedRunId_.reset();
        }
        Q_EMIT shownRunChanged();
    });
}

const Run* TrainController::findSelectedRun() const {
    const auto run =
        std::ranges::find_if(getRuns(), [this](const Run& candidate) { return candidate.id == selectedRunId_; });
    return run == getRuns().end() ? nullptr : &*run;
}

const Run* TrainController::getShownRun() const {
    if (selectedRunId_) {
        return findSelectedRun();
    }
    return getRuns().empty() || !getSession().getJobQueue().getJobs().empty() ? nullptr : &getRuns().back();
}

std::vector<CurvePoint> TrainController::loadShownCurves() const {
    const Run* run = getShownRun();
    if (run == nullptr) {
        return getSession().getJobQueue().getCurvePoints();
    }
    std::vector<CurvePoint> points;
    getSession().getErrors().tryRun([&] { points = loadTrainingCurves(getContext()->getData(), *run); });
    return points;
}

void TrainController::selectRun(std::optional<std::int64_t> runId) {
    if (std::exchange(selectedRunId_, runId) != runId) {
        Q_EMIT selectionChanged();
        Q_EMIT shownRunChanged();
    }
}

bool TrainController::train(const TrainingForm& form) {
    return getSession().getErrors().tryRun([&] {
        const WorkspaceData& data = getContext()->getData();
        const TrainingConfig config =
            makeTrainingConfig(data, form.modelName, form.settings, form.randomSeed, form.refit);
        getSession().getRunList().train(config, JobQueue::Priority::High, form.runName);
        Q_EMIT getSession().getNavigator().configRequested(config);
        const Run* existingRun = form.runName.empty() ? findRun(data, getRuns(), config) : nullptr;
        selectRun(existingRun != nullptr ? std::optional(existingRun->id) : std::nullopt);
    });
}

void TrainController::exploreShownRun() {
    if (const Run* run = getShownRun()) {
        const TrainingConfig config = run->config;
        Navigator& navigator = getSession().getNavigator();
        Q_EMIT navigator.configRequested(config);
        Q_EMIT navigator.pageRequested(findModel(config.modelName).recommendsForItems() ? Page::Explore
                                                                                        : Page::Customers);
    }
}

void TrainController::cancelJob(std::size_t index) {
    getSession().getJobQueue().cancel(index);
}

} // namespace goeswith
