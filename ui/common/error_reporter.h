#pragma once

#include <QObject>

#include <functional>

namespace goeswith {

/// Collects the errors of controllers and widgets. The main window shows them in its banner.
class ErrorReporter : public QObject {
    Q_OBJECT

public:
    void report(const QString& message);
    /// Calls `operation`. If it throws, logs and reports the exception and returns false.
    bool tryRun(const std::function<void()>& operation);
    /// Returns a function that calls `report`, for the constructor of `TaskRunner`.
    std::function<void(const QString&)> getHandler();

Q_SIGNALS:
    void errorOccurred(const QString& message);
};

} // namespace goeswith
