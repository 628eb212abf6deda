#pragma once

#include "app/services/publishing/export_links.h"

namespace goeswith {

struct ExportedFiles {
    /// The requested file, followed by further parts if the format limits the file size.
    std::vector<Path> linkFiles;
    /// Files that reset the changed products' links to those of the latest import.
    std::vector<Path> restoreFiles;
};

/// Writes all files or none, and stores the options. For a platform format, it also records the links as pending.
/// A restore file never overwrites a file; for the others, see `validateOutputPath`. Throws InputError if `changeSet`
/// has a refusal, if there is nothing to export, or if the workspace has changed since `data` was read.
ExportedFiles writeExport(const WorkspaceData& data, const LinkChangeSet& changeSet, const Path& file,
                          bool force = false);

} // namespace goeswith
