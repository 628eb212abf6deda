#pragma once

#include "core/util/path.h"

#include <cstdint>
#include <functional>
#include <span>
#include <string>

namespace goeswith {

using ByteSink = std::function<void(std::string_view)>;

/// Reads all of `file`. Throws InputError if it is unreadable or larger than `maxByteCount`.
std::string readFile(const Path& file, std::uintmax_t maxByteCount = std::uintmax_t{4} << 30U);

/// Writes `file` atomically, creating its parent directories. Throws std::runtime_error on failure.
void writeFile(const Path& file, std::string_view bytes);
/// Like `writeFile`, for contents that `produce` passes to a sink in chunks.
void writeFileInChunks(const Path& file, const std::function<void(const ByteSink&)>& produce);

struct FileContent {
    Path path;
    std::string bytes;
};

/// Writes all `files` to temporary files before it renames the first one.
void writeFiles(std::span<const FileContent> files);

/// The modification time of `file`, in nanoseconds since the Unix epoch.
std::int64_t getFileTime(const Path& file);

/// False if `directory` is on a read-only file system or the user lacks write permission.
bool isWritable(const Path& directory);

/// The SHA-256 digest of `bytes`, in lower-case hexadecimal.
std::string computeSha256(std::string_view bytes);
/// Like `computeSha256`, streaming a regular file of any size.
std::string computeFileSha256(const Path& file);

} // namespace goeswith
