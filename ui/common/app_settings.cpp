#include "ui/common/app_settings.h"

#include "app/network/hub_client.h"
#include "app/services/import/catalog_import.h"

#include <QFileInfo>
#include <QSettings>
#include <QStandardPaths>

namespace goeswith {
namespace {

constexpr auto recentWorkspacesKey = "recent";
constexpr auto weightsDirectoryKey = "weights";
constexpr int maxRecentWorkspaceCount = 6;

} // namespace

QStringList getRecentWorkspaces() {
    QStringList directories = QSettings().value(recentWorkspacesKey).toStringList();
    directories.removeIf([](const QString& directory) { return !isWorkspace(directory.toStdString()); });
    return directories;
}

void addRecentWorkspace(const QString& directory) {
    QStringList directories = getRecentWorkspaces();
    directories.prepend(directory);
    directories.removeDuplicates();
    QSettings().setValue(recentWorkspacesKey, directories.mid(0, maxRecentWorkspaceCount));
}

QString makeWorkspacePath(const QString& name) {
    return findUnusedPath(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) + "/GoesWith/" + name);
}

QString findUnusedPath(const QString& stem, const QString& extension) {
    QString path = stem + extension;
    for (int number = 2; QFileInfo::exists(path); ++number) {
        path = stem + ' ' + QString::number(number) + extension;
    }
    return path;
}

void setWeightsDirectory(const QString& directory) {
    QSettings().setValue(weightsDirectoryKey, directory);
    qputenv(weightsEnvironmentVariable, directory.toLocal8Bit());
}

void restoreWeightsDirectory() {
    if (qEnvironmentVariableIsEmpty(weightsEnvironmentVariable)) {
        qputenv(weightsEnvironmentVariable, QSettings().value(weightsDirectoryKey).toString().toLocal8Bit());
    }
}

} // namespace goeswith
