#pragma once

#include "database/formats/arrow_module.h"

namespace goeswith {

class ArrowModuleImpl final : public ArrowModule {
public:
    void readBlocks(const Path& file, std::size_t blockByteCount,
                    const std::function<bool(std::string_view block)>& consume) const override;

    void parseCsvRow(std::string_view& text, char separator, Grid& grid) const override;
    Grid parseCsv(std::string_view text, char separator, std::size_t columnCount) const override;

    Grid readParquetTable(std::string_view bytes) const override;
    void readParquetVectors(std::string_view bytes, const ColumnFinder& findColumn,
                            const VectorConsumer& consume) const override;

    std::string encodeShard(const std::string& backboneKey, std::span<const ShardRow> rows) const override;
    bool readShard(const Path& file, const ShardBatchConsumer& consume) const override;
};

} // namespace goeswith
