#include "ui/shell/application.h"

#include "ui/shell/main_window.h"
#include "ui/shell/theme.h"

#include <QApplication>

namespace goeswith {

int runWindow(int argumentCount, char** arguments, const char* workspace) {
    const QApplication application(argumentCount, arguments);
    QApplication::setOrganizationName("GoesWith");
    QApplication::setApplicationName("GoesWith");
    QApplication::setDesktopFileName("goeswith");
    followSystemTheme();
    Session session(QApplication::applicationFilePath());
    MainWindow window(session);
    window.restoreSession(QString::fromUtf8(workspace));
    window.show();
    return QApplication::exec();
}

} // namespace goeswith
