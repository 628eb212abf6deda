#include "ui/common/error_reporter.h"

#include "app/jobs/logging.h"

namespace goeswith {

void ErrorReporter::report(const QString& message) {
    Q_EMIT errorOccurred(message);
}

bool ErrorReporter::tryRun(const std::function<void()>& operation) {
    try {
        operation();
        return true;
    } catch (const std::exception& error) {
        logException("window operation", error);
        report(QString::fromUtf8(error.what()));
        return false;
    }
}

std::function<void(const QString&)> ErrorReporter::getHandler() {
    return [this](const QString& message) { report(message); };
}

} // namespace goeswith
