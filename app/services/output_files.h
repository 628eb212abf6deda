#pragma once

#include "core/util/path.h"

#include <span>
#include <string>

namespace goeswith {

class Workspace;
struct FileContent;

/// Throws InputError if writing `file` would damage a workspace's own storage or overwrite a file that `workspace` has
/// imported. Without `force`, it also throws if `file` exists and GoesWith did not write it.
void validateOutputPath(Workspace& workspace, const Path& file, bool force);

/// Records the SHA-256 `checksum` of a written file, so that later output may overwrite that file without `force`.
/// Does nothing in a read-only workspace.
void recordOutputFile(Workspace& workspace, const std::string& checksum);

/// Validates every path, then writes all files or none, and records them.
void writeOutputFiles(Workspace& workspace, std::span<const FileContent> files, bool force);

} // namespace goeswith
