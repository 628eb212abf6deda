#include "ui/common/workspace_controller.h"

#include "ui/common/app_settings.h"
#include "ui/common/text_format.h"

#include <QDir>
#include <QStandardPaths>

#include <future>

namespace goeswith {
namespace {

constexpr std::chrono::seconds revisionCheckInterval(1);

/// Also computes the lazily cached values that pages read on the UI thread.
std::shared_ptr<const WorkspaceContext> loadContext(const QString& directory) {
    const auto context = std::make_shared<const WorkspaceContext>(directory.toStdString());
    auto fingerprinting = std::async(std::launch::async, [&] { context->getData().getFingerprint(); });
    context->getRules();
    context->getData().getAdvice();
    fingerprinting.get();
    return context;
}

std::optional<Page> getPageAfterJob(const Job& job) {
    if (job.is<SampleJob>() || job.is<UnpackJob>()) {
        return Page::Explore;
    }
    if (job.is<ImportJob>()) {
        return Page::Catalog;
    }
    return std::nullopt;
}

} // namespace

WorkspaceController::WorkspaceController(JobQueue& jobQueue, Navigator& navigator, ErrorReporter& errors)
    : jobQueue_(jobQueue), navigator_(navigator), loadRunner_([this, &errors](const QString& message) {
          isLoading_ = false;
          errors.report(message);
      }),
      // An unreadable workspace is reported by the next operation on it, not once a second.
      revisionRunner_([](const QString&) {}) {
    connect(&jobQueue, &JobQueue::succeeded, this, &WorkspaceController::handleJobSuccess);
    connect(&revisionTimer_, &QTimer::timeout, this, &WorkspaceController::checkRevision);
    revisionTimer_.start(revisionCheckInterval);
}

bool WorkspaceController::isOpen(const QString& directory) const {
    return QDir(directory) == QDir(directory_);
}

void WorkspaceController::open(const QString& path, std::optional<Page> targetPage) {
    if (const QFileInfo info(path); path.endsWith(packExtension) && info.isFile()) {
        enqueueInDirectory(makeWorkspacePath(info.completeBaseName()),
                           makeUnpackJob(info.absoluteFilePath().toStdString()));
        return;
    }
    isLoading_ = true;
    loadRunner_.start([path] { return loadContext(path); },
                      [this, targetPage](const auto& context) { activateContext(context, targetPage); });
}

void WorkspaceController::reload() {
    open(directory_, std::nullopt);
}

void WorkspaceController::openSample() {
    enqueueInDirectory(QStandardPaths::writableLocation(QStandardPaths::AppDataLocation) + "/Sample shop",
                       makeSampleJob());
}

void WorkspaceController::import(const QString& directory, const ImportRequest& request) {
    enqueueInDirectory(directory, makeImportJob(request));
}

void WorkspaceController::enqueueInDirectory(const QString& directory, Job job) {
    job.workspace = QDir(directory).absolutePath().toStdString();
    jobQueue_.enqueue(job, JobQueue::Priority::High);
}

void WorkspaceController::activateContext(const std::shared_ptr<const WorkspaceContext>& context,
                                          std::optional<Page> targetPage) {
    isLoading_ = false;
    if (const QString directory = toQString(context->getDirectory().string()); directory != directory_) {
        directory_ = directory;
        jobQueue_.setWorkspace(directory);
    }
    context_ = context;
    imageSearch_ = std::make_shared<ImageSearch>(context);
    navigator_.setSeedItem(noItem);
    addRecentWorkspace(directory_);
    Q_EMIT contextReplaced(!targetPage);
    Q_EMIT workspaceChanged();
    Q_EMIT loadFinished(!targetPage);
    if (targetPage) {
        Q_EMIT navigator_.pageRequested(*targetPage);
    }
}

void WorkspaceController::handleJobSuccess(const Job& job, const JobResult& result) {
    if (job.is<ImportJob>()) {
        Q_EMIT imported(std::get<ImportReport>(result));
    }
    if (job.changesCatalog()) {
        open(job.workspace.empty() ? directory_ : toQString(job.workspace), getPageAfterJob(job));
    }
}

bool WorkspaceController::isReloadPending() const {
    return isLoading_ || std::ranges::any_of(jobQueue_.getJobs(), &Job::changesCatalog);
}

void WorkspaceController::checkRevision() {
    if (!context_ || isReloadPending()) {
        return;
    }
    revisionRunner_.start([context = context_] { return context->getData().isOutdated(); },
                          [this, context = context_](bool isOutdated) {
                              if (isOutdated && context == context_ && !isReloadPending()) {
                                  reload();
                              }
                          });
}

} // namespace goeswith
