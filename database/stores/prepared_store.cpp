#include "database/stores/prepared_store.h"

#include "core/util/mapped_file.h"
#include "database/stores/run_store.h"

namespace goeswith {
namespace {

/// Increment this when the contents of the cached files change for the same model file.
constexpr int preparedLayoutVersion = 2;
constexpr std::uintmax_t maxPreparedByteCount = std::uintmax_t{40} << 30U;

Json makeOriginTag(const Run& run) {
    return {GOESWITH_VERSION, preparedLayoutVersion, run.checksum, run.config};
}

/// Deletes the oldest files in `directory` until `requiredByteCount` fits into the quota: a quarter of the disk space
/// that is free or used by `directory`. Returns false if it exceeds the quota by itself.
bool evictPreparedFiles(const Path& directory, std::uintmax_t requiredByteCount) {
    std::vector<std::filesystem::directory_entry> files(std::filesystem::directory_iterator(directory), {});
    std::ranges::sort(files, {}, [](const std::filesystem::directory_entry& file) { return file.last_write_time(); });
    std::uintmax_t usedByteCount = 0;
    for (const auto& file : files) {
        usedByteCount += file.file_size();
    }
    const std::uintmax_t quotaByteCount =
        std::min(maxPreparedByteCount, (std::filesystem::space(directory).available + usedByteCount) / 4);
    for (const auto& file : files) {
        if (requiredByteCount <= quotaByteCount && usedByteCount + requiredByteCount > quotaByteCount) {
            usedByteCount -= file.file_size();
            std::filesystem::remove(file);
        }
    }
    return requiredByteCount <= quotaByteCount;
}

} // namespace

Path getPreparedPath(const Run& run, PreparedKind kind) {
    return "cache/prepared" /
           getModelPath(run).filename().replace_extension(kind == PreparedKind::Model ? "arrays" : "links");
}

// The cache is valid while its mtime equals the model file's. A checksum would require reading gigabytes.
std::optional<SafetensorsFile> mapPreparedFile(const Path& workspaceDirectory, const Run& run, PreparedKind kind) try {
    const Path path = workspaceDirectory / getPreparedPath(run, kind);

    if (!std::filesystem::is_regular_file(path) ||
        std::filesystem::last_write_time(path) !=
            std::filesystem::last_write_time(workspaceDirectory / getModelPath(run))) {
        return std::nullopt;
    }
    const auto mapping = std::make_shared<MappedFile>(path);
    SafetensorsFile tensors = SafetensorsFile::fromMappedBytes(mapping->getBytes(), mapping);
    return tensors.document.at("origin") == makeOriginTag(run) ? std::optional(std::move(tensors)) : std::nullopt;
} catch (const std::exception&) {
    return std::nullopt;
}

bool storePreparedFile(const Path& workspaceDirectory, const Run& run, SafetensorsFile tensors, PreparedKind kind) try {
    tensors.document["origin"] = makeOriginTag(run);
    std::uintmax_t byteCount = 0;
    tensors.writeAligned([&](std::string_view chunk) { byteCount += chunk.size(); });
    const Path directory = Workspace::getWritablePath(workspaceDirectory, getPreparedPath(run, kind).parent_path());
    const Path file = workspaceDirectory / getPreparedPath(run, kind);
    std::filesystem::create_directories(directory);
    std::filesystem::remove(file);
    if (!evictPreparedFiles(directory, byteCount)) {
        return false;
    }
    writeFileInChunks(file, [&](const ByteSink& sink) { tensors.writeAligned(sink); });
    std::filesystem::last_write_time(file, std::filesystem::last_write_time(workspaceDirectory / getModelPath(run)));
    return true;
} catch (const std::runtime_error&) {
    return false;
}

} // namespace goeswith
