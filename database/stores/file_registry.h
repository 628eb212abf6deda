#pragma once

#include "database/stores/workspace.h"
//
// Records the files that a workspace has imported and written, to detect outdated imports and to protect files from
// being overwritten.

namespace goeswith {

struct ImportedFile {
    /// Reads the regular file `file` to compute its checksum.
    ImportedFile(const Path& file, std::string fileSeries);

    Path path;
    /// A newer file supersedes the older files of its series. Empty for a file that only adds data.
    std::string series;
    std::string checksum;
    /// The result of `getFileTime`, limited to the current time.
    std::int64_t time;
};

/// If `isNewImport` is false, the import changed nothing, and `files` are added to the previous import.
void recordImportedFiles(Workspace& workspace, std::span<const ImportedFile> files, bool isNewImport);
/// Marks the last import's files as undone, or as redone, for `findNewerImportedFile`.
void toggleLastImportedFiles(Workspace& workspace);
/// The path of the last imported file of the same series, if that file supersedes `file`.
std::optional<Path> findNewerImportedFile(Workspace& workspace, const ImportedFile& file);

/// Whether the canonical `path` is a catalog image, or whether an imported file had this `path` or `checksum`.
bool isImportedFile(Workspace& workspace, const Path& path, const std::string& checksum);

/// Records the SHA-256 `checksum` of an output file.
void recordWrittenFile(Workspace& workspace, const std::string& checksum);
bool isWrittenFile(Workspace& workspace, const std::string& checksum);

} // namespace goeswith
