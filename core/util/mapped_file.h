#pragma once

#include "core/util/path.h"

#include <span>

namespace goeswith {

/// A copy-on-write memory mapping of a whole file. Writes to the bytes are private to the process.
class MappedFile {
public:
    /// Throws std::system_error if `path` cannot be opened or mapped.
    explicit MappedFile(const Path& path);
    ~MappedFile();
    MappedFile(const MappedFile&) = delete;
    MappedFile& operator=(const MappedFile&) = delete;

    /// Page-aligned, and valid for the lifetime of this object. Empty for an empty file.
    std::span<char> getBytes() const { return bytes_; }

private:
    std::span<char> bytes_;
};

} // namespace goeswith
