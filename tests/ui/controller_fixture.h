#pragma once

#include "app/services/training/run_training.h"
#include "app/services/training/training_configs.h"
#include "tests/support/test_environment.h"
#include "ui/common/session.h"

#include <QSignalSpy>
#include <QTest>

namespace goeswith {

/// A `Session` without a window, and a workspace with the toy catalog. Create the controller under test before calling
/// `openWorkspace`, as the main window does. Any reported error that a test does not remove from `errors` fails it.
class ControllerFixture {
public:
    static constexpr int timeoutMs = 120'000;

    ControllerFixture() {
        QObject::connect(&session.getErrors(), &ErrorReporter::errorOccurred,
                         [this](const QString& message) { errors << message; });
    }

    ~ControllerFixture() { QCOMPARE(errors, QStringList()); }

    /// Trains in this process. If the workspace is open, the run list is reloaded.
    Run train(const std::string& modelName, bool refit = false, std::int64_t randomSeed = 1) {
        const WorkspaceContext context(workspaceDirectory);
        Run run =
            ensureRun(context, makeTrainingConfig(context.getData(), modelName, Json::object(), randomSeed, refit), {});
        session.getRunList().reloadRuns();
        return run;
    }

    /// Opens or reloads the workspace, and waits until it is loaded.
    void openWorkspace() {
        waitForSignal(session.getWorkspace(), &WorkspaceController::loadFinished,
                      [this] { session.getWorkspace().open(QString::fromStdString(workspaceDirectory.string())); });
    }

    /// Calls `action`, and waits until `sender` emits `signal`. Throws std::runtime_error after `timeoutMs`.
    template <class Sender, class Signal>
    void waitForSignal(Sender& sender, Signal signal, const std::function<void()>& action) const {
        const QSignalSpy spy(&sender, signal);
        action();
        waitUntil([&] { return !spy.isEmpty(); });
    }

    /// Runs the event loop until `predicate` holds. Throws std::runtime_error after `timeoutMs`, or on a reported
    /// error.
    void waitUntil(const std::function<bool()>& predicate) const {
        if (!QTest::qWaitFor([&] { return predicate() || !errors.isEmpty(); }, timeoutMs)) {
            throw std::runtime_error("waitUntil timed out.");
        }
        if (!errors.isEmpty()) {
            throw std::runtime_error(errors.front().toStdString());
        }
    }

    const Catalog& getCatalog() const { return session.getContext()->getCatalog(); }
    const std::deque<Job>& getJobs() { return session.getJobQueue().getJobs(); }

    TemporaryDirectory tempDir;
    Path workspaceDirectory = createWorkspace(tempDir);
    QStringList errors;
    Session session{GOESWITH_PROGRAM};

private:
    /// Must run before `session` is constructed, which reads the user's settings.
    static Path createWorkspace(const TemporaryDirectory& directory) {
        isolateUserDirectories(directory);
        importToyCatalog(directory, directory / "workspace");
        return directory / "workspace";
    }
};

} // namespace goeswith
