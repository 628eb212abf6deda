#include "ui/common/task_runner.h"

#include "app/jobs/logging.h"

#include <QCoreApplication>

namespace goeswith {

TaskRunner::TaskRunner(TextCallback onError) : onError_(std::move(onError)) {
    threadPool_.setMaxThreadCount(1);
    threadPool_.setExpiryTimeout(-1);
}

TaskRunner::~TaskRunner() {
    cancel();
    threadPool_.waitForDone();
}

void TaskRunner::cancel() {
    ++generation_;
    if (watcher_ != nullptr) {
        watcher_->cancel();
        watcher_ = nullptr;
    }
}

QString TaskRunner::describeFailure(const std::exception& error) {
    logException("background task", error);
    return QString::fromUtf8(error.what());
}

ProgressCallbacks TaskRunner::makeProgressCallbacks(const IsStale& isStale, const TextCallback& onProgress,
                                                    int generation) {
    return {[=, this](const std::string& stage, double fraction) {
        if (isStale()) {
            throw std::runtime_error("The task was cancelled.");
        }
        const QString text = QCoreApplication::translate("TaskRunner", "%1: %2%")
                                 .arg(QString::fromStdString(stage), QString::number(static_cast<int>(100 * fraction)));
        // QPromise's own progress text is rate-limited, and would drop the first report of a stage.
        QMetaObject::invokeMethod(this, [=, this] {
            if (generation == generation_) {
                onProgress(text);
            }
        });
    }};
}

} // namespace goeswith
