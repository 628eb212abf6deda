#pragma once

#include "database/formats/file_io.h"

#include <vector>

// A feature shard is a Parquet file of image features, which transfers them to another machine's feature cache.

namespace goeswith {

/// The key of the Parquet metadata entry that identifies the backbone. Its presence marks a file as a shard.
inline constexpr auto shardBackboneMetadataKey = "goeswith.recipe";

struct ShardRow {
    /// The item id.
    std::string id;
    /// The SHA-256 digest of the image file.
    std::string contentHash;
    std::vector<float> features;
};

using ShardBatchConsumer = std::function<void(const std::string& backboneKey, std::span<const ShardRow> rows)>;

/// Writes `rows` atomically. `backboneKey` is the cache key of the backbone that computed them.
void writeFeatureShard(const Path& file, const std::string& backboneKey, std::span<const ShardRow> rows);

/// Passes the rows of `file` to `consume` in batches. Returns false if `file` is not a shard. Throws InputError for a
/// corrupt Parquet file.
bool readFeatureShard(const Path& file, const ShardBatchConsumer& consume);

} // namespace goeswith
