#pragma once

#include "database/formats/file_io.h"

#include <memory>

namespace goeswith {

/// Writes a zip archive to a temporary file, which `commit` renames to the target path.
class ZipWriter {
public:
    explicit ZipWriter(Path file);
    ZipWriter(const ZipWriter&) = delete;
    ZipWriter& operator=(const ZipWriter&) = delete;
    ~ZipWriter();

    void addEntry(const std::string& name, std::string_view bytes, bool compress = true);
    void commit();

private:
    void checkSuccess(bool succeeded) const;

    Path file_;
    Path temporaryFile_;
    void* archive_ = nullptr;
};

/// Passes the decompressed current entry of `archive`, a minizip `unzFile`, to `sink`. Throws InputError if the entry
/// is corrupt or larger than `maxByteCount`.
void readZipEntry(void* archive, std::uintmax_t maxByteCount, const ByteSink& sink);

/// Extracts `file` as regular files under `directory`. Throws InputError if an entry's path leaves `directory`, or if
/// the extracted size exceeds the free disk space or is implausible for the archive's size.
void extractZip(const Path& file, const Path& directory);

} // namespace goeswith
