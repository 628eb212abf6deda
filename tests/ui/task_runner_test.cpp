#include "ui/common/task_runner.h"

#include <QSemaphore>
#include <QTest>

#include <thread>

namespace goeswith {

class TaskRunnerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void finishedButUndeliveredResultIsDropped() {
        QList<int> results;
        QSemaphore firstFinished;
        TaskRunner runner([](const QString& message) { QFAIL(qPrintable(message)); });
        const auto appendResult = [&](int result) { results << result; };
        runner.start(
            [&] {
                firstFinished.release();
                return 1;
            },
            appendResult);
        firstFinished.acquire();
        // Lets the first task's future finish, without running the event loop.
        QTest::qSleep(50);
        runner.start([] { return 2; }, appendResult);
        QTRY_VERIFY(!results.isEmpty());
        QCOMPARE(results, QList<int>{2});
    }

    void runningTaskObservesCancellation() {
        QList<int> results;
        QSemaphore started;
        TaskRunner runner([](const QString& message) { QFAIL(qPrintable(message)); });
        const auto appendResult = [&](int result) { results << result; };
        runner.start(
            [&](const TaskRunner::IsStale& isStale) {
                started.release();
                while (!isStale()) {
                    std::this_thread::yield();
                }
                return 1;
            },
            appendResult);
        started.acquire();
        runner.start([] { return 2; }, appendResult);
        QTRY_VERIFY(!results.isEmpty());
        QCOMPARE(results, QList<int>{2});
    }

    void exceptionReachesErrorHandler() {
        QString error;
        TaskRunner runner([&](const QString& message) { error = message; });
        runner.start([]() -> int { throw std::runtime_error("out of range"); },
                     [](int) { QFAIL("No result exists."); });
        QTRY_COMPARE(error, "out of range");
    }

    void progressPrecedesResult() {
        QStringList events;
        TaskRunner runner([](const QString& message) { QFAIL(qPrintable(message)); });
        runner.startWithProgress(
            [](const ProgressCallbacks& callbacks) {
                callbacks.onProgress("Loading", 0);
                callbacks.onProgress("Scoring", 0.5);
                return QString("result");
            },
            [&](const QString& progress) { events << progress; }, [&](const QString& result) { events << result; });
        QTRY_COMPARE(events, (QStringList{"Loading: 0%", "Scoring: 50%", "result"}));
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::TaskRunnerTest)
#include "task_runner_test.moc"
