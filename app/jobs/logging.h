#pragma once

#include <QLoggingCategory>

#include <exception>

namespace goeswith {

/// The start, outcome and duration of jobs. Disabled until `installLogFile` is called.
Q_DECLARE_LOGGING_CATEGORY(jobLog)
/// Errors of the window, the command line and the worker. Disabled until `installLogFile` is called.
Q_DECLARE_LOGGING_CATEGORY(errorLog)

/// Returns `$XDG_STATE_HOME/goeswith/goeswith.log`. It is outside every workspace, so no pack contains it.
QString getDefaultLogPath();

/// Enables `jobLog` and `errorLog` and appends their messages to the file `path`. All other Qt messages go to the
/// previous message handler.
///
/// The file and its directory are created by the first message, and write errors are ignored. A file that has reached
/// `maxByteCount` is renamed to `path` + ".1", replacing the previous one. Several processes may share the file.
void installLogFile(const QString& path, qint64 maxByteCount = 1 << 20);

/// Writes `error` to `errorLog`. The message of an `InputError` is omitted, since it may quote customer data.
void logException(const char* operation, const std::exception& error);

} // namespace goeswith
