#include "database/formats/feature_shard.h"
#include "database/formats/vector_reader.h"
#include "database/import/builtin_formats.h"
#include "database/stores/feature_cache.h"
#include "database/stores/imported_feature_writer.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace goeswith {
namespace {

constexpr std::size_t maxVectorDimension = 16384;

/// Throws RowError for an invalid vector. An `expectedDimension` of 0 accepts any supported dimension.
void validateVector(std::span<const float> vector, std::size_t expectedDimension) {
    if (expectedDimension > 0 && vector.size() != expectedDimension) {
        throw RowError(std::format("The vector has {} numbers, not {}.", vector.size(), expectedDimension));
    }
    if (vector.empty() || vector.size() > maxVectorDimension) {
        throw RowError(std::format("The vector has {} numbers, not 1 to {}.", vector.size(), maxVectorDimension));
    }
    if (!std::ranges::all_of(vector, [](float value) { return std::isfinite(value); })) {
        throw RowError("The vector has a number that is not finite.");
    }
}

} // namespace

void importFeatures(ImportContext& import) {
    const std::string& file = import.request.features;
    const std::size_t firstRejectionIndex = import.rejections.size();
    ImportedFeatureWriter writer(import.workspace);
    std::size_t rowNumber = 0;
    std::size_t dimension = 0;
    readVectorFile(file, import.request.columns, import.itemIdByRow,
                   [&](std::string_view id, std::span<const float> vector) {
                       ++rowNumber;
                       try {
                           const std::int64_t key = import.resolveKey(id, "id");
                           validateVector(vector, dimension);
                           dimension = vector.size();
                           writer.write(key, id, vector);
                       } catch (const RowError& error) {
                           import.rejections.push_back({.file = file, .row = rowNumber, .cause = error.what()});
                       }
                   });
    if (dimension == 0) {
        throwNoUsableRows(file, std::span(import.rejections).subspan(firstRejectionIndex));
    }
    writer.finish(dimension);
}

bool importFeatureShard(ImportContext& import, const Path& file) {
    std::optional<FeatureCache> cache;
    return readFeatureShard(file, [&](const std::string& backboneKey, std::span<const ShardRow> rows) {
        if (!cache) {
            cache.emplace(import.workspace.getDirectory(), backboneKey);
        }
        std::vector<FeatureCache::Entry> entries;
        entries.reserve(rows.size());
        for (const ShardRow& row : rows) {
            entries.push_back({.contentHash = row.contentHash, .features = row.features});
        }
        cache->store(entries);
        import.shardRowCount += rows.size();
    });
}

} // namespace goeswith
