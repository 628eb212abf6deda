#include "ui/common/edit_controller.h"

#include "app/services/review/edit_history.h"
#include "app/services/review/rule_edits.h"

namespace goeswith {
namespace {

constexpr std::chrono::milliseconds writeRetryInterval(250);

} // namespace

EditController::EditController(WorkspaceController& workspace, JobQueue& jobQueue, ErrorReporter& errors)
    : workspace_(workspace), jobQueue_(jobQueue), errors_(errors), rulesRunner_(errors.getHandler()) {
    retryTimer_.setInterval(writeRetryInterval);
    connect(&retryTimer_, &QTimer::timeout, this, &EditController::retryQueuedWrites);
}

bool EditController::writeWorkspace(const std::function<void()>& write) {
    return errors_.tryRun([&] {
        if (!queuedWrites_.empty() || !tryWithoutBlocking(write)) {
            queuedWrites_.push_back(write);
            retryTimer_.start();
            Q_EMIT queuedWriteCountChanged(static_cast<int>(queuedWrites_.size()));
        }
    });
}

bool EditController::submitEdit(const std::function<WorkspaceEdit(const WorkspaceContext&)>& makeEdit) {
    const std::shared_ptr<const WorkspaceContext> context = workspace_.getContext();
    WorkspaceEdit edit;
    if (!errors_.tryRun([&] { edit = makeEdit(*context); })) {
        return false;
    }
    return writeWorkspace([this, edit, context] {
        // The workspace may have been reloaded, or another one opened, while the write was queued.
        const WorkspaceContext& current = *workspace_.getContext();
        const bool isOpen = context->getDirectory() == current.getDirectory();
        applyEdit((isOpen ? current : *context).getRuleRepository(), edit);
        if (isOpen) {
            propagateEdit(edit);
        }
    });
}

bool EditController::submitRules(const std::vector<Rule>& rules) {
    return submitEdit([&](const WorkspaceContext& context) { return makeRulesEdit(context.getCatalog(), rules); });
}

void EditController::undo() {
    errors_.tryRun([this] { stepHistory(Direction::Undo); });
}

void EditController::redo() {
    errors_.tryRun([this] { stepHistory(Direction::Redo); });
}

void EditController::checkExternalEdits() {
    if (const auto& context = workspace_.getContext()) {
        rulesRunner_.start([context] { return context->getRuleRepository().reloadRules(); },
                           [this](bool hasChanged) {
                               if (hasChanged) {
                                   Q_EMIT edited();
                               }
                           });
    }
}

void EditController::flushQueuedWrites() {
    if (queuedWrites_.empty()) {
        return;
    }
    jobQueue_.cancelAll();
    for (const auto& write : std::exchange(queuedWrites_, {})) {
        errors_.tryRun(write);
    }
}

void EditController::retryQueuedWrites() {
    while (!queuedWrites_.empty()) {
        const std::function<void()> write = queuedWrites_.front();
        bool isLocked = false;
        errors_.tryRun([&] { isLocked = !tryWithoutBlocking(write); });
        if (isLocked) {
            return;
        }
        queuedWrites_.pop_front();
        Q_EMIT queuedWriteCountChanged(static_cast<int>(queuedWrites_.size()));
    }
    retryTimer_.stop();
}

// A step is never queued: once the lock is released, the latest edit may be the import that held it.
void EditController::stepHistory(Direction direction) {
    const WorkspaceContext& context = *workspace_.getContext();
    const bool isUndo = direction == Direction::Undo;
    const NextEdits next = peekNextEdits(context.getData());
    const bool isBusy = !queuedWrites_.empty() || std::ranges::any_of(jobQueue_.getJobs(), &Job::is<ImportJob>);
    if (!isBusy && (isUndo ? next.undo : next.redo).isImport) {
        jobQueue_.enqueue(isUndo ? makeUndoJob() : makeRedoJob(), JobQueue::Priority::High);
        return;
    }
    RuleRepository& repository = context.getRuleRepository();
    const auto step = [&] {
        propagateEdit((isUndo ? undoEdit(repository) : redoEdit(repository)).value_or(WorkspaceEdit()));
    };
    if (isBusy || !tryWithoutBlocking(step)) {
        errors_.report(tr("The workspace is being written to. Try again when that has finished."));
    }
}

void EditController::propagateEdit(const WorkspaceEdit& edit) {
    if (edit.changesCatalog()) {
        workspace_.reload();
    } else {
        Q_EMIT edited();
    }
}

} // namespace goeswith
