#include "app/services/output_files.h"

#include "app/network/hub_client.h"
#include "core/util/error.h"
#include "database/stores/file_registry.h"

#include <format>

namespace goeswith {
namespace {

/// Whether a workspace stores its own data in a top-level file or directory called `name`.
bool isStorageName(const std::string& name) {
    const std::array<std::string_view, 6> directories{"models",  "photos", "cache",
                                                      "reports", "sample", packedWeightsDirectory};
    return std::ranges::contains(directories, name) || name.starts_with(Workspace::getDatabaseFile({}).string()) ||
           (name.starts_with("format-") && name.contains(".backup.sqlite"));
}

} // namespace

void validateOutputPath(Workspace& workspace, const Path& file, bool force) {
    if (!file.has_filename() || std::filesystem::is_directory(file)) {
        throw InputError(std::format("\"{}\" is not the name of a file.", file.string()));
    }
    const Path path = std::filesystem::weakly_canonical(std::filesystem::absolute(file));
    for (Path entry = path; entry.has_relative_path(); entry = entry.parent_path()) {
        if (isStorageName(entry.filename().string()) && Workspace::existsIn(entry.parent_path())) {
            throw InputError(std::format("{} belongs to the storage of the workspace {}. Choose another path.",
                                         file.string(), entry.parent_path().string()));
        }
    }
    if (!std::filesystem::exists(path)) {
        return;
    }
    if (!std::filesystem::is_regular_file(path)) {
        throw InputError(std::format("{} is not a regular file. Choose another path.", file.string()));
    }
    const std::string checksum = computeFileSha256(path);
    if (isImportedFile(workspace, path, checksum)) {
        throw InputError(
            std::format("{} is an imported file, and is never overwritten. Choose another path.", file.string()));
    }
    if (!force && path.filename().string().contains(".restore")) {
        throw InputError(
            std::format("{} is a restore file. Choose another path, or overwrite it with --force.", file.string()));
    }
    if (!force && !isWrittenFile(workspace, checksum)) {
        throw InputError(
            std::format("{} exists, and GoesWith did not write it. Choose another path, or overwrite it with --force.",
                        file.string()));
    }
}

void recordOutputFile(Workspace& workspace, const std::string& checksum) {
    if (isWritable(workspace.getDirectory())) {
        recordWrittenFile(workspace, checksum);
    }
}

void writeOutputFiles(Workspace& workspace, std::span<const FileContent> files, bool force) {
    for (const FileContent& file : files) {
        validateOutputPath(workspace, file.path, force);
    }
    for (const FileContent& file : files) {
        recordOutputFile(workspace, computeSha256(file.bytes));
    }
    writeFiles(files);
}

} // namespace goeswith
