#include "database/stores/file_registry.h"

#include <chrono>

namespace goeswith {
namespace {

/// Files that were downloaded or copied together have modification times in arbitrary order.
constexpr std::int64_t fileTimeTolerance = std::chrono::nanoseconds(std::chrono::minutes(1)).count();

} // namespace

ImportedFile::ImportedFile(const Path& file, std::string fileSeries)
    : path(std::filesystem::canonical(file)), series(std::move(fileSeries)), checksum(computeFileSha256(file)),
      time(std::min(getFileTime(file),
                    std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count())) {}

// An undone import has a negative sequence.
void recordImportedFiles(Workspace& workspace, std::span<const ImportedFile> files, bool isNewImport) {
    Connection& connection = workspace.getConnection();
    const std::int64_t sequence =
        isNewImport ? connection.queryInteger("SELECT max(abs(sequence)) FROM imported_files") + 1
                    : connection.queryInteger("SELECT max(sequence) FROM imported_files WHERE sequence > 0");
    for (const ImportedFile& file : files) {
        connection
            .prepare("INSERT INTO imported_files VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET series = ?3, "
                     "file_time = ?4, sequence = iif(?6, ?5, sequence)",
                     file.checksum, file.path.string(), file.series, file.time, sequence, isNewImport)
            .step();
    }
}

void toggleLastImportedFiles(Workspace& workspace) {
    workspace.getConnection().execute("UPDATE imported_files SET sequence = -sequence "
                                      "WHERE abs(sequence) = (SELECT max(abs(sequence)) FROM imported_files)");
}

std::optional<Path> findNewerImportedFile(Workspace& workspace, const ImportedFile& file) {
    Connection& connection = workspace.getConnection();
    // Importing an exported link file confirms that the platform has loaded it, which is valid only until the
    // platform's next export.
    const bool isExportedFile = isWrittenFile(workspace, file.checksum);
    Statement lastImport =
        connection.prepare("SELECT path, file_time, sequence FROM imported_files WHERE series = ? AND sequence > 0 "
                           "AND NOT (? AND checksum IN written_files) ORDER BY sequence DESC, file_time LIMIT 1",
                           file.series, isExportedFile);
    if (!lastImport.step()) {
        return std::nullopt;
    }
    // A new download with the content of an earlier one has a later time. It shows that the shop reverted, and is
    // accepted.
    const std::int64_t earlierSequence = connection.queryInteger(
        "SELECT max(sequence) FROM imported_files WHERE checksum = ? AND file_time >= ?", file.checksum, file.time);
    const bool wasSuperseded = earlierSequence > 0 && earlierSequence < lastImport.getInteger(2);
    if (wasSuperseded || file.time < lastImport.getInteger(1) - (isExportedFile ? 0 : fileTimeTolerance)) {
        return lastImport.getText(0);
    }
    return std::nullopt;
}

bool isImportedFile(Workspace& workspace, const Path& path, const std::string& checksum) {
    return workspace.getConnection().queryInteger(
               "SELECT EXISTS (SELECT 1 FROM imported_files WHERE checksum = ?1 OR path = ?2) OR "
               "EXISTS (SELECT 1 FROM items WHERE image IN (?2, ?3))",
               checksum, path.string(), path.lexically_relative(workspace.getDirectory()).generic_string()) != 0;
}

void recordWrittenFile(Workspace& workspace, const std::string& checksum) {
    workspace.getConnection().prepare("INSERT OR IGNORE INTO written_files VALUES (?)", checksum).step();
}

bool isWrittenFile(Workspace& workspace, const std::string& checksum) {
    return workspace.getConnection().queryInteger("SELECT count(*) FROM written_files WHERE checksum = ?", checksum) !=
           0;
}

} // namespace goeswith
