#include "ui/review/backtest_controller.h"

namespace goeswith {

BacktestController::BacktestController(Session& session) : ViewController(session) {
    const JobQueue* queue = &session.getJobQueue();
    connect(queue, &JobQueue::progressChanged, this, &BacktestController::stateChanged);
    connect(queue, &JobQueue::queueChanged, this, &BacktestController::stateChanged);
    connect(queue, &JobQueue::succeeded, this, [this](const Job&, const JobResult& result) {
        if (const auto* report = std::get_if<BacktestReport>(&result)) {
            hasReport_ = true;
            Q_EMIT reportReceived(*report);
            Q_EMIT stateChanged();
        }
    });
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, [this] {
        hasReport_ = false;
        Q_EMIT stateChanged();
    });
}

BacktestController::State BacktestController::getState() const {
    const std::deque<Job>& jobs = getSession().getJobQueue().getJobs();
    if (const auto job = std::ranges::find_if(jobs, &Job::is<BacktestJob>); job != jobs.end()) {
        return job == jobs.begin() ? State::Running : State::Queued;
    }
    return hasReport_ ? State::Finished : State::NotRun;
}

void BacktestController::startBacktest() {
    getSession().getJobQueue().enqueue(makeBacktestJob(), JobQueue::Priority::High);
}

} // namespace goeswith
