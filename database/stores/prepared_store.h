#pragma once

#include "core/serialization/safetensors_file.h"
#include "core/training/run.h"
#include "database/stores/workspace.h"

namespace goeswith {

/// The cached files of a run: its encoded catalog, and its link scores.
enum class PreparedKind { Model, Links };

/// Memory-maps a run's cached file, copy-on-write. Returns nullopt if it is missing or invalid, or if it or the model
/// file has been modified since it was stored.
std::optional<SafetensorsFile> mapPreparedFile(const Path& workspaceDirectory, const Run& run,
                                               PreparedKind kind = PreparedKind::Model);
/// Writes a run's cached file, evicting those of the oldest runs to stay within the disk quota. Returns false if it
/// cannot be written.
bool storePreparedFile(const Path& workspaceDirectory, const Run& run, SafetensorsFile tensors,
                       PreparedKind kind = PreparedKind::Model);
/// The path of the cached file, relative to the workspace.
Path getPreparedPath(const Run& run, PreparedKind kind = PreparedKind::Model);

} // namespace goeswith
