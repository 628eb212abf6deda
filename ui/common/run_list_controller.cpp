#include "ui/common/run_list_controller.h"

#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "app/workspace/workspace_context.h"
#include "core/models/registry/model_registry.h"
#include "ui/common/text_format.h"

#include <ranges>

namespace goeswith {

RunListController::RunListController(WorkspaceController& workspace, JobQueue& jobQueue, ErrorReporter& errors)
    : workspace_(workspace), jobQueue_(jobQueue), errors_(errors) {
    connect(&workspace, &WorkspaceController::contextReplaced, this, &RunListController::readRuns);
    connect(&workspace, &WorkspaceController::loadFinished, this, [this](bool isReload) {
        Q_EMIT runsChanged();
        if (!isReload && workspace_.getContext()->getData().isSample()) {
            trainSampleRuns();
        }
    });
    connect(&jobQueue, &JobQueue::succeeded, this, &RunListController::handleJobSuccess);
    // A study that is cancelled or fails keeps the runs that it has finished.
    connect(&jobQueue, &JobQueue::cancelled, this, &RunListController::reloadRuns);
    connect(&jobQueue, &JobQueue::failed, this, &RunListController::reloadRuns);
}

const Run* RunListController::findLatestRun(const TrainingConfig& config) const {
    if (const auto& context = workspace_.getContext()) {
        if (const Run* current = findRun(context->getData(), runs_, config)) {
            return current;
        }
    }
    const auto newestFirst = std::views::reverse(runs_);
    const auto outdated = std::ranges::find(newestFirst, config, &Run::config);
    return outdated == newestFirst.end() ? nullptr : &*outdated;
}

bool RunListController::readRuns() {
    return errors_.tryRun([this] { runs_ = listRuns(workspace_.getContext()->getData()); });
}

void RunListController::reloadRuns() {
    if (workspace_.getContext() && readRuns()) {
        Q_EMIT runsChanged();
    }
}

void RunListController::train(const TrainingConfig& config, JobQueue::Priority priority, const std::string& name) {
    const WorkspaceContext& context = *workspace_.getContext();
    if (!name.empty() || findRun(context.getData(), runs_, config) == nullptr) {
        const std::string title = name.empty() ? describeConfig(context.getData(), config) : name;
        jobQueue_.enqueue(makeTrainJob(toQString(title), config, name), priority);
    }
}

void RunListController::trainVariants(const TrainingConfig& baseConfig) {
    for (const ConfigVariant& variant : listAblationVariants(workspace_.getContext()->getData(), baseConfig)) {
        train(variant.config);
    }
}

void RunListController::trainSampleRuns() {
    const WorkspaceContext& context = *workspace_.getContext();
    const TrainingConfig defaultConfig = makeTrainingConfig(context.getData(), defaultModelName);
    const TrainingConfig paperConfig = makeTrainingConfig(context.getData(), paperModelName);
    train(defaultConfig);
    train(paperConfig);
    trainVariants(defaultConfig);
    trainVariants(paperConfig);
}

void RunListController::handleJobSuccess(const Job& job, const JobResult& result) {
    if (job.changesCatalog()) {
        embedNewImages(job);
        return;
    }
    reloadRuns();
    const auto* trained = std::get_if<TrainJobResult>(&result);
    if (trained == nullptr || runs_.empty() || runs_.back().id != trained->runId) {
        return;
    }
    // The worker reads the workspace anew. If its run is not current for the open context, that context is outdated.
    if (findRun(workspace_.getContext()->getData(), runs_, runs_.back().config) != &runs_.back()) {
        workspace_.reload();
    }
}

void RunListController::embedNewImages(const Job& job) {
    const bool isInOpenWorkspace = job.workspace.empty() || workspace_.isOpen(toQString(job.workspace));
    if (!isInOpenWorkspace || job.is<SampleJob>() || runs_.empty()) {
        return;
    }
    if (const TrainingConfig& config = runs_.back().config; config.usesImages()) {
        jobQueue_.enqueue(makeEmbedJob(config.getBackboneName()), JobQueue::Priority::High);
    }
}

} // namespace goeswith
