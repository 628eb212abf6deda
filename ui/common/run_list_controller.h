#pragma once

#include "ui/common/workspace_controller.h"

namespace goeswith {

/// Holds the runs of the open workspace, keeps them up to date as jobs end, and queues training jobs.
class RunListController : public QObject {
    Q_OBJECT

public:
    RunListController(WorkspaceController& workspace, JobQueue& jobQueue, ErrorReporter& errors);

    /// Oldest first.
    const std::vector<Run>& getRuns() const { return runs_; }
    /// Returns the run of `config` on the current data, else its newest run on earlier data, else null.
    const Run* findLatestRun(const TrainingConfig& config) const;
    void reloadRuns();

    /// Queues a training job. If `name` is empty and `config` has a run on the current data, it does nothing.
    void train(const TrainingConfig& config, JobQueue::Priority priority = JobQueue::Priority::Normal,
               const std::string& name = {});
    /// Queues the ablation variants of `baseConfig`.
    void trainVariants(const TrainingConfig& baseConfig);

Q_SIGNALS:
    void runsChanged();

private:
    bool readRuns();
    void trainSampleRuns();
    void handleJobSuccess(const Job& job, const JobResult& result);
    /// After `job` has changed the catalog, queues the image features that the newest run needs for new items.
    void embedNewImages(const Job& job);

    WorkspaceController& workspace_;
    JobQueue& jobQueue_;
    ErrorReporter& errors_;
    std::vector<Run> runs_;
};

} // namespace goeswith
