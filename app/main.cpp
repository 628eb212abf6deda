#include "app/cli/command_line.h"
#include "app/jobs/logging.h"
#include "ui/shell/application.h"

#include <QGuiApplication>

#include <iostream>
#include <new>

namespace {

struct OutOfMemoryError : std::bad_alloc {
    const char* what() const noexcept override { return "There is not enough memory for this."; }
};

int runCommand(int argumentCount, char** arguments) {
    // Commands that draw need Qt's fonts, but no display.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    // Qt receives only the program name, so that it does not consume options of the command.
    int qtArgumentCount = 1;
    std::unique_ptr<QCoreApplication> application;
    if (goeswith::needsGuiApplication(arguments[1])) {
        application = std::make_unique<QGuiApplication>(qtArgumentCount, arguments);
    } else {
        application = std::make_unique<QCoreApplication>(qtArgumentCount, arguments);
    }
    return goeswith::runCommandLine(argumentCount, arguments);
}

} // namespace

int main(int argumentCount, char** arguments) try {
    std::set_new_handler([] { throw OutOfMemoryError(); });
    // By default, idle OpenMP threads spin for 200 ms, on cores that the window and the worker share.
    qputenv("KMP_BLOCKTIME", qEnvironmentVariable("KMP_BLOCKTIME", "1").toLatin1());
    goeswith::installLogFile(goeswith::getDefaultLogPath());
    if (argumentCount == 1) {
        return goeswith::runWindow(argumentCount, arguments, "");
    }
    if (argumentCount == 2 && goeswith::isWorkspaceArgument(arguments[1])) {
        return goeswith::runWindow(argumentCount, arguments, arguments[1]);
    }
    return runCommand(argumentCount, arguments);
} catch (const std::exception& error) {
    goeswith::logException("main", error);
    std::cerr << "goeswith: " << error.what() << '\n';
    return 1;
}
