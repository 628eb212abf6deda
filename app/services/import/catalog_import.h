#pragma once

#include "core/data/import_report.h"
#include "core/util/path.h"

namespace goeswith {

/// Whether `directory` contains a workspace database.
bool isWorkspace(const Path& directory);

/// Imports the files of `request`, creating the workspace if necessary. If the import fails, a workspace that it
/// created is removed.
ImportReport importCatalog(const Path& workspaceDirectory, const ImportRequest& request);

/// Detects the format and the columns of `file`. The workspace need not exist.
TablePreview previewImport(const Path& workspaceDirectory, const Path& file);

/// Assigns the files in `directory` to tables by their name prefixes, as in items.csv and sets.tsv.gz. A directory
/// without such files is imported as a directory of images.
ImportRequest makeImportRequest(const Path& directory);

} // namespace goeswith
