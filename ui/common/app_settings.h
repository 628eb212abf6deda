#pragma once

#include <QStringList>

namespace goeswith {

/// Returns the recently opened workspace directories that still exist, newest first.
QStringList getRecentWorkspaces();
void addRecentWorkspace(const QString& directory);

/// Returns a path that does not exist yet for a workspace called `name`, under the user's documents directory.
QString makeWorkspacePath(const QString& name);
/// Returns `stem` + `extension`, with a number inserted between them if that path exists.
QString findUnusedPath(const QString& stem, const QString& extension = {});

/// Stores the directory that is searched for backbone weights, and exports it to this process and its workers.
void setWeightsDirectory(const QString& directory);
/// Exports the stored weights directory, unless the environment already names one.
void restoreWeightsDirectory();

} // namespace goeswith
