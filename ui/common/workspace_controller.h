#pragma once

#include "app/jobs/job_queue.h"
#include "app/services/recommendation/image_search.h"
#include "ui/common/error_reporter.h"
#include "ui/common/navigator.h"
#include "ui/common/task_runner.h"

#include <QTimer>

namespace goeswith {

/// Opens and creates workspaces, and reloads the open one when a job or another process changes its catalog.
class WorkspaceController : public QObject {
    Q_OBJECT

public:
    WorkspaceController(JobQueue& jobQueue, Navigator& navigator, ErrorReporter& errors);

    /// Null until a workspace is open. Each reload creates a new context; background tasks keep a copy of the pointer.
    const std::shared_ptr<const WorkspaceContext>& getContext() const { return context_; }
    const std::shared_ptr<ImageSearch>& getImageSearch() const { return imageSearch_; }
    /// Whether `directory` is the open workspace.
    bool isOpen(const QString& directory) const;

    /// Loads the workspace at `path` in the background, and then requests `targetPage`. A pack file is first extracted
    /// into a new workspace.
    void open(const QString& path, std::optional<Page> targetPage = Page::Explore);
    /// Loads the open workspace again, without changing the page.
    void reload();
    /// Generates the sample workspace and opens it.
    void openSample();
    /// Imports into `directory`, which is created if necessary, and opens it.
    void import(const QString& directory, const ImportRequest& request);

Q_SIGNALS:
    /// `getContext` has changed. `workspaceChanged` follows; connect to this signal only to update state that its
    /// receivers read. `isReload` is true if no page was requested.
    void contextReplaced(bool isReload);
    /// A workspace was opened or reloaded.
    void workspaceChanged();
    /// Follows `workspaceChanged`, before the target page is requested.
    void loadFinished(bool isReload);
    void imported(const goeswith::ImportReport& report);

private:
    /// The open workspace stays open until `job` has finished writing `directory`.
    void enqueueInDirectory(const QString& directory, Job job);
    void activateContext(const std::shared_ptr<const WorkspaceContext>& context, std::optional<Page> targetPage);
    void handleJobSuccess(const Job& job, const JobResult& result);
    bool isReloadPending() const;
    void checkRevision();

    JobQueue& jobQueue_;
    Navigator& navigator_;
    std::shared_ptr<const WorkspaceContext> context_;
    std::shared_ptr<ImageSearch> imageSearch_;
    QString directory_;
    bool isLoading_ = false;
    QTimer revisionTimer_;
    TaskRunner loadRunner_;
    TaskRunner revisionRunner_;
};

} // namespace goeswith
