#include "app/jobs/logging.h"

#include "core/util/error.h"

#include <QCoreApplication>
#include <QDateTime>
#include <QDir>
#include <QStandardPaths>

#include <mutex>

namespace goeswith {

Q_LOGGING_CATEGORY(jobLog, "goeswith.job", QtCriticalMsg)
Q_LOGGING_CATEGORY(errorLog, "goeswith.error", QtCriticalMsg)

namespace {

struct LogState {
    std::mutex mutex;
    QString path;
    qint64 maxByteCount = 0;
    QtMessageHandler previousHandler = nullptr;
};

LogState& getLogState() {
    // Never destroyed, since Qt may log while static objects are being destroyed.
    static auto* const state = new LogState;
    return *state;
}

void appendLogLine(const QString& line) {
    LogState& state = getLogState();
    const std::scoped_lock lock(state.mutex);
    const QFileInfo info(state.path);
    if (info.size() >= state.maxByteCount) {
        const QString backupPath = state.path + ".1";
        QFile::remove(backupPath);
        QFile::rename(state.path, backupPath);
    }
    // The file is opened for each line, since another process may have rotated it.
    QFile file(state.path);
    if (QDir().mkpath(info.path()) && file.open(QIODevice::Append)) {
        file.write(line.toUtf8() + '\n');
    }
}

void handleLogMessage(QtMsgType type, const QMessageLogContext& context, const QString& message) {
    if (context.category == nullptr || !std::string_view(context.category).starts_with("goeswith.")) {
        getLogState().previousHandler(type, context, message);
        return;
    }
    appendLogLine(QString("%1 [%2] %3: %4")
                      .arg(QDateTime::currentDateTimeUtc().toString(Qt::ISODateWithMs),
                           QString::number(QCoreApplication::applicationPid()), QString::fromUtf8(context.category),
                           QString(message).replace('\n', ' ')));
}

} // namespace

QString getDefaultLogPath() {
    return QStandardPaths::writableLocation(QStandardPaths::GenericStateLocation) + "/goeswith/goeswith.log";
}

void installLogFile(const QString& path, qint64 maxByteCount) {
    LogState& state = getLogState();
    {
        const std::scoped_lock lock(state.mutex);
        state.path = path;
        state.maxByteCount = maxByteCount;
    }
    if (const QtMessageHandler previous = qInstallMessageHandler(handleLogMessage); previous != handleLogMessage) {
        state.previousHandler = previous;
    }
    QLoggingCategory::setFilterRules("goeswith.*=true");
}

void logException(const char* operation, const std::exception& error) {
    const bool isInputError = dynamic_cast<const InputError*>(&error) != nullptr;
    qCWarning(errorLog) << operation << "failed:" << (isInputError ? "invalid input" : error.what());
}

} // namespace goeswith
