#pragma once

#include "app/workspace/workspace_context.h"
#include "ui/common/edit_controller.h"
#include "ui/common/run_list_controller.h"
#include "ui/common/thumbnail_cache.h"

namespace goeswith {

/// Owns the state that the pages of one window share. It has no behavior of its own, and needs no widgets.
class Session {
public:
    /// `program` is the path of the GoesWith executable, which is also the worker.
    explicit Session(const QString& program);
    /// Stores the queued writes.
    ~Session();

    ErrorReporter& getErrors() { return errors_; }
    Navigator& getNavigator() { return navigator_; }
    JobQueue& getJobQueue() { return jobQueue_; }
    ThumbnailCache& getThumbnails() { return thumbnails_; }
    WorkspaceController& getWorkspace() { return workspace_; }
    RunListController& getRunList() { return runList_; }
    EditController& getEdits() { return edits_; }

    /// Shorthand for `getWorkspace().getContext()`; null until a workspace is open.
    const std::shared_ptr<const WorkspaceContext>& getContext() const { return workspace_.getContext(); }

private:
    ErrorReporter errors_;
    Navigator navigator_;
    JobQueue jobQueue_;
    ThumbnailCache thumbnails_;
    WorkspaceController workspace_;
    RunListController runList_;
    EditController edits_;
};

} // namespace goeswith
