#pragma once

#include "ui/common/view_controller.h"

namespace goeswith {

/// Queues a backtest, and keeps its report until the workspace changes.
class BacktestController : public ViewController {
    Q_OBJECT

public:
    enum class State { NotRun, Queued, Running, Finished };

    explicit BacktestController(Session& session);

    State getState() const;
    void startBacktest();

Q_SIGNALS:
    /// Also emitted for each progress report of the job queue.
    void stateChanged();
    void reportReceived(const goeswith::BacktestReport& report);

private:
    bool hasReport_ = false;
};

} // namespace goeswith
