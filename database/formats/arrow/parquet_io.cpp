#include "database/formats/arrow/arrow_module_impl.h"
#include "database/formats/arrow/arrow_result.h"

#include <arrow/api.h>
#include <arrow/compute/cast.h>
#include <arrow/io/api.h>
#include <parquet/arrow/reader.h>
#include <parquet/arrow/writer.h>

#include <cmath>

namespace goeswith {
namespace {

constexpr std::int64_t vectorBatchRowCount = 1024;
constexpr std::int64_t shardRowGroupSize = 4096;

/// The reader references `bytes` without copying them.
std::unique_ptr<parquet::arrow::FileReader> openParquetBytes(std::string_view bytes) {
    const auto source = std::make_shared<arrow::io::BufferReader>(std::make_shared<arrow::Buffer>(bytes));
    return getValueOrThrow(parquet::arrow::OpenFile(source, arrow::default_memory_pool()));
}

std::shared_ptr<arrow::Schema> makeShardSchema(const std::string& backboneKey) {
    return arrow::schema(
        {{"id", arrow::utf8()}, {"content", arrow::utf8()}, {"vector", arrow::large_list(arrow::float32())}},
        arrow::key_value_metadata({shardBackboneMetadataKey}, {backboneKey}));
}

void checkWriteStatus(const arrow::Status& status) {
    if (!status.ok()) {
        throw std::runtime_error(status.message());
    }
}

} // namespace

Grid ArrowModuleImpl::readParquetTable(std::string_view bytes) const {
    const auto reader = openParquetBytes(bytes);
    const auto batches = getValueOrThrow(reader->GetRecordBatchReader());
    Grid grid;
    grid.columnNames = batches->schema()->field_names();
    while (const auto batch = getValueOrThrow(batches->Next())) {
        arrow::ArrayVector columns = batch->columns();
        for (auto& column : columns) {
            column = arrow::compute::Cast(*column, arrow::utf8()).ValueOr(column);
        }
        for (std::int64_t row = 0; row < batch->num_rows(); ++row) {
            for (const auto& column : columns) {
                if (column->IsNull(row)) {
                    grid.addCell({});
                } else if (column->type_id() == arrow::Type::STRING) {
                    grid.addCell(static_cast<const arrow::StringArray&>(*column).GetView(row));
                } else {
                    grid.addCell(getValueOrThrow(column->GetScalar(row))->ToString());
                }
            }
            grid.endRow();
        }
    }
    return grid;
}

void ArrowModuleImpl::readParquetVectors(std::string_view bytes, const ColumnFinder& findColumn,
                                         const VectorConsumer& consume) const {
    const auto reader = openParquetBytes(bytes);
    reader->set_batch_size(vectorBatchRowCount);
    const auto batches = getValueOrThrow(reader->GetRecordBatchReader());
    const std::vector<std::string> header = batches->schema()->field_names();
    while (const auto batch = getValueOrThrow(batches->Next())) {
        const auto castColumn = [&](const std::string& canonicalName, const std::shared_ptr<arrow::DataType>& type) {
            const auto column = batch->column(static_cast<int>(findColumn(header, canonicalName)));
            return getValueOrThrow(arrow::compute::Cast(*column, type, arrow::compute::CastOptions::Unsafe()));
        };
        const auto ids = std::static_pointer_cast<arrow::StringArray>(castColumn("id", arrow::utf8()));
        const auto vectors =
            std::static_pointer_cast<arrow::ListArray>(castColumn("vector", arrow::list(arrow::float32())));
        for (std::int64_t row = 0; row < batch->num_rows(); ++row) {
            const auto values = std::static_pointer_cast<arrow::FloatArray>(vectors->value_slice(row));
            std::vector<float> vector;
            for (const std::optional<float> value : *values) {
                vector.push_back(value.value_or(NAN));
            }
            consume(ids->GetView(row), vector);
        }
    }
}

std::string ArrowModuleImpl::encodeShard(const std::string& backboneKey, std::span<const ShardRow> rows) const {
    arrow::StringBuilder ids;
    arrow::StringBuilder contentHashes;
    arrow::LargeListBuilder vectors(arrow::default_memory_pool(),
                                    getValueOrThrow(arrow::MakeBuilder(arrow::float32())));
    auto* values = static_cast<arrow::FloatBuilder*>(vectors.value_builder());
    for (const ShardRow& row : rows) {
        checkWriteStatus(ids.Append(row.id) & contentHashes.Append(row.contentHash) & vectors.Append());
        checkWriteStatus(values->AppendValues(row.features));
    }
    const auto table = arrow::Table::Make(
        makeShardSchema(backboneKey),
        {getValueOrThrow(ids.Finish()), getValueOrThrow(contentHashes.Finish()), getValueOrThrow(vectors.Finish())});
    const auto output = getValueOrThrow(arrow::io::BufferOutputStream::Create());
    checkWriteStatus(parquet::arrow::WriteTable(*table, arrow::default_memory_pool(), output, shardRowGroupSize,
                                                parquet::WriterProperties::Builder().disable_dictionary()->build(),
                                                parquet::ArrowWriterProperties::Builder().store_schema()->build()));
    return getValueOrThrow(output->Finish())->ToString();
}

bool ArrowModuleImpl::readShard(const Path& file, const ShardBatchConsumer& consume) const {
    const auto source = getValueOrThrow(arrow::io::ReadableFile::Open(file.string()));
    if (std::string_view(*getValueOrThrow(source->ReadAt(0, 4))) != "PAR1") {
        return false;
    }
    const auto reader = getValueOrThrow(parquet::arrow::OpenFile(source, arrow::default_memory_pool()));
    reader->set_batch_size(vectorBatchRowCount);
    std::shared_ptr<arrow::Schema> schema;
    if (!reader->GetSchema(&schema).ok() || !schema->HasMetadata() ||
        !schema->metadata()->Contains(shardBackboneMetadataKey) || !schema->Equals(*makeShardSchema(""))) {
        return false;
    }
    const std::string backboneKey = getValueOrThrow(schema->metadata()->Get(shardBackboneMetadataKey));
    const auto batches = getValueOrThrow(reader->GetRecordBatchReader());
    while (const auto batch = getValueOrThrow(batches->Next())) {
        const auto ids = std::static_pointer_cast<arrow::StringArray>(batch->GetColumnByName("id"));
        const auto contentHashes = std::static_pointer_cast<arrow::StringArray>(batch->GetColumnByName("content"));
        const auto vectors = std::static_pointer_cast<arrow::LargeListArray>(batch->GetColumnByName("vector"));
        std::vector<ShardRow> rows;
        for (std::int64_t row = 0; row < batch->num_rows(); ++row) {
            const auto values = std::static_pointer_cast<arrow::FloatArray>(vectors->value_slice(row));
            rows.push_back({.id = ids->GetString(row),
                            .contentHash = contentHashes->GetString(row),
                            .features = {values->raw_values(), values->raw_values() + values->length()}});
        }
        consume(backboneKey, rows);
    }
    return true;
}

} // namespace goeswith
