#pragma once

#include "app/jobs/worker_protocol.h"

#include <QElapsedTimer>
#include <QProcess>

#include <deque>

namespace goeswith {

/// Runs jobs one at a time, each in its own worker process. A failed job cancels all queued jobs.
class JobQueue : public QObject {
    Q_OBJECT

public:
    /// `Normal` appends a job to the queue; `High` inserts it directly after the running job.
    enum class Priority { Normal, High };

    struct Progress {
        /// Display text; empty until the worker's first report.
        QString stage;
        /// The completed fraction of the stage, from 0 to 1.
        double fraction = 0;
        /// The estimated time until the stage ends; negative if unknown.
        double remainingSeconds = -1;
    };

    /// `program` is the path of the GoesWith executable, which is started as `program worker WORKSPACE`.
    explicit JobQueue(QString program, QObject* parent = nullptr);
    ~JobQueue() override;

    /// Cancels all jobs, and sets the directory for jobs that have no `Job::workspace`.
    void setWorkspace(const QString& workspace);
    /// A duplicate of a queued job is not added, but `Priority::High` moves that job forward.
    void enqueue(const Job& job, Priority priority = Priority::Normal);
    /// The first element is the running job.
    const std::deque<Job>& getJobs() const { return jobs_; }
    /// Cancels `getJobs()[index]`. An index out of range is ignored.
    void cancel(std::size_t index = 0);
    void cancelAll();

    const Progress& getProgress() const { return progress_; }
    /// The training curve points that the running job has reported.
    const std::vector<CurvePoint>& getCurvePoints() const { return curvePoints_; }

Q_SIGNALS:
    void queueChanged();
    void progressChanged();
    void succeeded(const goeswith::Job& job, const goeswith::JobResult& result);
    void failed(const goeswith::Job& job, const QString& message, goeswith::JobFailure failure);
    void cancelled(const goeswith::Job& job);

private:
    void startNextJob();
    void readEvents();
    void updateProgress(const QString& stage, double fraction);
    void handleProcessError(QProcess::ProcessError error);
    void handleWorkerExit(int exitCode, QProcess::ExitStatus exitStatus);
    void stopWorker();
    void logJobEnd(const Job& job, const QString& outcome) const;

    QString program_;
    QString workspace_;
    std::deque<Job> jobs_;

    // The state of the running job.
    QProcess* worker_ = nullptr;
    std::optional<JobResult> result_;
    std::optional<JobError> error_;
    Progress progress_;
    std::vector<CurvePoint> curvePoints_;
    QElapsedTimer jobTimer_;
    QElapsedTimer stageTimer_;
    double fractionAtStageStart_ = 0;
};

} // namespace goeswith
