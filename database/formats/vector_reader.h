#pragma once

#include "database/formats/table.h"

namespace goeswith {

using VectorConsumer = std::function<void(std::string_view id, std::span<const float> vector)>;

/// Calls `consume` for each row of a file of feature vectors. Throws InputError if the file is malformed.
/// `file` is either a Parquet table with the columns "id" and "vector", renamed by `columnMapping`, or a NumPy .npy
/// matrix of 16-, 32- or 64-bit floats, whose row `i` has the id `npyRowIds[i]`.
void readVectorFile(const Path& file, const ColumnMapping& columnMapping, std::span<const std::string> npyRowIds,
                    const VectorConsumer& consume);

} // namespace goeswith
