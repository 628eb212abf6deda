#pragma once

#include "database/formats/feature_shard.h"
#include "database/formats/grid.h"
#include "database/formats/vector_reader.h"

namespace goeswith {

/// The operations that need Apache Arrow. Loading Arrow takes longer than many commands run, so the implementation in
/// `arrow/` is a run-time module. The readers throw InputError for malformed input.
class ArrowModule {
public:
    /// Returns the index in `header` of the column to read for `canonicalName`.
    using ColumnFinder =
        std::function<std::size_t(const std::vector<std::string>& header, const std::string& canonicalName)>;

    virtual ~ArrowModule() = default;

    /// Passes `file`, decompressed if it is gzip, to `consume` in blocks of at most `blockByteCount` bytes, until the
    /// file ends or `consume` returns false.
    virtual void readBlocks(const Path& file, std::size_t blockByteCount,
                            const std::function<bool(std::string_view block)>& consume) const = 0;

    /// Appends the first CSV row of `text` to `grid`, and removes it from `text`.
    virtual void parseCsvRow(std::string_view& text, char separator, Grid& grid) const = 0;
    /// Parses all of `text`. Rows of `columnCount` cells are parsed in bulk; rows of other lengths are kept too.
    virtual Grid parseCsv(std::string_view text, char separator, std::size_t columnCount) const = 0;

    /// Converts every value of the Parquet file in `bytes` to text.
    virtual Grid readParquetTable(std::string_view bytes) const = 0;
    /// Calls `consume` with the "id" and "vector" columns of each row. Null elements become NaN.
    virtual void readParquetVectors(std::string_view bytes, const ColumnFinder& findColumn,
                                    const VectorConsumer& consume) const = 0;

    /// The bytes of the file that `writeFeatureShard` writes.
    virtual std::string encodeShard(const std::string& backboneKey, std::span<const ShardRow> rows) const = 0;
    /// See `readFeatureShard`.
    virtual bool readShard(const Path& file, const ShardBatchConsumer& consume) const = 0;
};

/// Loads the module on first use.
const ArrowModule& getArrowModule();

} // namespace goeswith
