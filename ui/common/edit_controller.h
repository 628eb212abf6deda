#pragma once

#include "app/workspace/workspace_context.h"
#include "ui/common/workspace_controller.h"

#include <deque>

namespace goeswith {

/// Applies, undoes and redoes edits of the open workspace without ever waiting for its write lock.
///
/// While another process holds the lock, writes are queued in order and retried. Errors go to the `ErrorReporter`, and
/// the function then returns false; a queued write counts as success.
class EditController : public QObject {
    Q_OBJECT

public:
    EditController(WorkspaceController& workspace, JobQueue& jobQueue, ErrorReporter& errors);

    /// Calls `write` now or later, so `write` must own the data that it uses.
    bool writeWorkspace(const std::function<void()>& write);
    /// Calls `makeEdit` immediately, and applies the edit that it returns.
    bool submitEdit(const std::function<WorkspaceEdit(const WorkspaceContext&)>& makeEdit);
    /// Stores `rules` as one edit.
    bool submitRules(const std::vector<Rule>& rules);
    void undo();
    void redo();

    /// Reloads the rules in the background, and emits `edited` if another process has changed them.
    void checkExternalEdits();
    /// For shutdown: if writes are queued, cancels all jobs and performs the writes, waiting for the lock.
    void flushQueuedWrites();

Q_SIGNALS:
    /// A rule, a filter or a name has changed. An edit of the catalog reloads the workspace instead.
    void edited();
    void queuedWriteCountChanged(int count);

private:
    enum class Direction { Undo, Redo };

    void retryQueuedWrites();
    void stepHistory(Direction direction);
    void propagateEdit(const WorkspaceEdit& edit);

    WorkspaceController& workspace_;
    JobQueue& jobQueue_;
    ErrorReporter& errors_;
    std::deque<std::function<void()>> queuedWrites_;
    QTimer retryTimer_;
    TaskRunner rulesRunner_;
};

} // namespace goeswith
