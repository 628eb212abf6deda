#include "app/jobs/job_queue.h"

#include "app/jobs/logging.h"

#include <QTimer>

namespace goeswith {
namespace {

/// The time between closing a cancelled worker's stdin and killing it.
constexpr std::chrono::milliseconds workerExitTimeout(500);

} // namespace

JobQueue::JobQueue(QString program, QObject* parent) : QObject(parent), program_(std::move(program)) {}

JobQueue::~JobQueue() {
    if (!jobs_.empty()) {
        logJobEnd(jobs_.front(), "cancelled at shutdown");
    }
    for (QProcess* worker : findChildren<QProcess*>()) {
        worker->disconnect();
        worker->kill();
        worker->waitForFinished();
    }
}

void JobQueue::setWorkspace(const QString& workspace) {
    cancelAll();
    workspace_ = workspace;
}

void JobQueue::enqueue(const Job& job, Priority priority) {
    const auto duplicate = std::ranges::find_if(jobs_, [&](const Job& other) { return other.isSameWork(job); });
    if (duplicate != jobs_.end()) {
        if (priority == Priority::Normal || duplicate == jobs_.begin()) {
            return;
        }
        jobs_.erase(duplicate);
    }
    jobs_.insert(priority == Priority::Normal || jobs_.empty() ? jobs_.end() : jobs_.begin() + 1, job);
    startNextJob();
}

void JobQueue::cancel(std::size_t index) {
    if (index >= jobs_.size()) {
        return;
    }
    const Job job = jobs_[index];
    jobs_.erase(jobs_.begin() + index);
    if (index == 0 && worker_ != nullptr) {
        logJobEnd(job, "cancelled");
        stopWorker();
    }
    Q_EMIT cancelled(job);
    startNextJob();
}

void JobQueue::cancelAll() {
    while (!jobs_.empty()) {
        cancel(jobs_.size() - 1);
    }
}

void JobQueue::stopWorker() {
    QProcess* worker = std::exchange(worker_, nullptr);
    worker->disconnect(this);
    worker->closeWriteChannel();
    QTimer::singleShot(workerExitTimeout, worker, &QProcess::kill);
    connect(worker, &QProcess::finished, worker, &QObject::deleteLater);
    if (worker->state() == QProcess::NotRunning) {
        worker->deleteLater();
    }
    result_.reset();
    error_.reset();
    progress_ = {};
    curvePoints_.clear();
}

void JobQueue::startNextJob() {
    if (worker_ == nullptr && !jobs_.empty()) {
        const Job& job = jobs_.front();
        const QString workspace = job.workspace.empty() ? workspace_ : QString::fromStdString(job.workspace);
        qCInfo(jobLog) << getActionName(job.request) << "started in" << workspace;
        jobTimer_.start();
        worker_ = new QProcess(this);
        worker_->setProcessChannelMode(QProcess::ForwardedErrorChannel);
        connect(worker_, &QProcess::readyReadStandardOutput, this, &JobQueue::readEvents);
        connect(worker_, &QProcess::finished, this, &JobQueue::handleWorkerExit);
        connect(worker_, &QProcess::errorOccurred, this, &JobQueue::handleProcessError);
        worker_->start(program_, {"worker", workspace});
        worker_->write(QByteArray::fromStdString(encodeRequest(job.request)));
    }
    Q_EMIT queueChanged();
}

void JobQueue::readEvents() {
    while (worker_->canReadLine()) {
        std::optional<WorkerEvent> event = decodeEvent(worker_->readLine().toStdString());
        if (!event) {
            continue;
        }
        if (const auto* progress = std::get_if<ProgressEvent>(&*event)) {
            updateProgress(QString::fromStdString(progress->stage), progress->fraction);
        } else if (auto* point = std::get_if<CurvePoint>(&*event)) {
            curvePoints_.push_back(std::move(*point));
        } else if (auto* result = std::get_if<JobResult>(&*event)) {
            result_ = std::move(*result);
        } else {
            error_ = std::get<JobError>(std::move(*event));
        }
    }
    Q_EMIT progressChanged();
}

void JobQueue::updateProgress(const QString& stage, double fraction) {
    if (stage != progress_.stage) {
        stageTimer_.start();
        fractionAtStageStart_ = fraction;
    }
    const double measuredFraction = fraction - fractionAtStageStart_;
    progress_ = {.stage = stage,
                 .fraction = fraction,
                 .remainingSeconds =
                     measuredFraction > 0 ? (1 - fraction) * stageTimer_.elapsed() / 1000 / measuredFraction : -1};
}

void JobQueue::handleProcessError(QProcess::ProcessError error) {
    if (error != QProcess::FailedToStart) {
        return;
    }
    qCWarning(errorLog) << "The worker did not start:" << worker_->errorString();
    error_ = JobError{.message = tr("The worker did not start: %1").arg(worker_->errorString()).toStdString()};
    // QProcess does not emit `finished` in this case, and may report the error from within `start`.
    QTimer::singleShot(0, worker_, [worker = worker_] { Q_EMIT worker->finished(1); });
}

void JobQueue::handleWorkerExit(int exitCode, QProcess::ExitStatus exitStatus) {
    const Job job = jobs_.front();
    const std::optional<JobResult> result = std::move(result_);
    const std::optional<JobError> error = std::move(error_);
    jobs_.pop_front();
    stopWorker();
    if (result) {
        logJobEnd(job, "succeeded");
        Q_EMIT succeeded(job, *result);
    } else {
        logJobEnd(job, QString(exitStatus == QProcess::CrashExit ? "failed with signal %1" : "failed with status %1")
                           .arg(exitCode));
        // The queued jobs would most likely fail for the same cause, each with its own error message.
        cancelAll();
        if (error) {
            Q_EMIT failed(job, QString::fromStdString(error->message), error->failure);
        } else {
            Q_EMIT failed(job,
                          tr("The worker exited with status %1 before reporting a result. It may have run out of "
                             "memory.")
                              .arg(exitCode),
                          JobFailure::Other);
        }
    }
    startNextJob();
}

void JobQueue::logJobEnd(const Job& job, const QString& outcome) const {
    qCInfo(jobLog).noquote() << getActionName(job.request) << outcome << "after" << jobTimer_.elapsed() << "ms";
}

} // namespace goeswith
