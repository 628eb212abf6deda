#pragma once

#include "database/formats/file_io.h"
#include "database/sqlite/connection.h"

#include <vector>

namespace goeswith {

/// A cache of image feature vectors, keyed by image content hash and backbone, in its own SQLite file. A corrupt file
/// is recreated, and a vector that fails its checksum is treated as missing.
class FeatureCache {
public:
    struct Entry {
        /// The image's `computeFileStamp`, which avoids reading the file to compute its hash. May be empty.
        std::string stamp;
        std::string contentHash;
        /// Empty for an image that cannot be decoded.
        std::vector<float> features;
    };

    FeatureCache(const Path& workspaceDirectory, std::string backboneKey);

    /// Deletes the cache file.
    static void discard(const Path& workspaceDirectory);

    /// A string of the path, size and modification time of `image`. Empty if the file does not exist.
    static std::string computeFileStamp(const Path& image);

    std::optional<std::vector<float>> findByStamp(const std::string& stamp);
    std::optional<std::vector<float>> findByContentHash(const std::string& contentHash);
    /// Does nothing in a read-only workspace.
    void store(std::span<const Entry> entries);

private:
    std::optional<std::vector<float>> readVector(Statement& query) const;

    std::string backboneKey_;
    Connection connection_;
    bool isWritable_;
    bool hasChecksums_;
    Statement selectByStamp_;
    Statement selectByContent_;
};

} // namespace goeswith
