#pragma once

#include "core/util/progress.h"

#include <QFutureWatcher>
#include <QPointer>
#include <QThreadPool>
#include <QtConcurrentRun>

#include <expected>
#include <functional>

namespace goeswith {

/// Runs tasks with QtConcurrent on one thread of its own, and delivers only the outcome of the latest task.
///
/// Starting a task cancels the previous one, so a slow response never overwrites a newer one. All callbacks are called
/// from the event loop of the runner's thread. The destructor cancels the task and waits until it has returned.
class TaskRunner : public QObject {
public:
    /// Returns true once the task is cancelled. A long task polls it and returns early.
    using IsStale = std::function<bool()>;
    using TextCallback = std::function<void(const QString&)>;

    /// `onError` receives the message of an exception that a task throws.
    explicit TaskRunner(TextCallback onError);
    ~TaskRunner() override;

    /// Discards the outcome of the current task.
    void cancel();

    /// Runs `task()` or `task(IsStale)` in the background, and passes its return value to `onResult`.
    template <class Task, class OnResult>
    void start(Task task, OnResult onResult) {
        using Outcome = std::expected<decltype(invokeTask(task, IsStale())), QString>;
        cancel();
        auto* watcher = new QFutureWatcher<Outcome>(this);
        watcher_ = watcher;
        connect(watcher, &QFutureWatcherBase::finished, this, [this, watcher, onResult = std::move(onResult)] {
            watcher->deleteLater();
            if (watcher->isCanceled() || watcher != watcher_) {
                return;
            }
            const Outcome outcome = watcher->future().takeResult();
            if (outcome) {
                onResult(*outcome);
            } else {
                onError_(outcome.error());
            }
        });
        watcher->setFuture(QtConcurrent::run(&threadPool_, [task = std::move(task)](QPromise<Outcome>& promise) {
            try {
                promise.addResult(Outcome(invokeTask(task, [&promise] { return promise.isCanceled(); })));
            } catch (const std::exception& error) {
                if (!promise.isCanceled()) {
                    promise.addResult(Outcome(std::unexpect, describeFailure(error)));
                }
            }
        }));
    }

    /// Runs `task(const ProgressCallbacks&)` in the background. Each progress report reaches `onProgress` as text, such
    /// as "Scoring: 40%". After cancellation a report throws instead, which unwinds the task.
    template <class Task, class OnResult>
    void startWithProgress(Task task, TextCallback onProgress, OnResult onResult) {
        // `start` increments `generation_` once, through `cancel`.
        start([this, task = std::move(task), onProgress = std::move(onProgress), generation = generation_ + 1](
                  const IsStale& isStale) { return task(makeProgressCallbacks(isStale, onProgress, generation)); },
              std::move(onResult));
    }

private:
    template <class Task>
    static auto invokeTask(const Task& task, const IsStale& isStale) {
        if constexpr (std::is_invocable_v<Task, IsStale>) {
            return task(isStale);
        } else {
            return task();
        }
    }

    /// Logs `error` and returns its message.
    static QString describeFailure(const std::exception& error);
    ProgressCallbacks makeProgressCallbacks(const IsStale& isStale, const TextCallback& onProgress, int generation);

    TextCallback onError_;
    QPointer<QFutureWatcherBase> watcher_;
    /// The number of `cancel` calls. It identifies the current task in queued progress reports.
    int generation_ = 0;
    QThreadPool threadPool_;
};

} // namespace goeswith
