#pragma once

#include "core/data/dataset.h"
#include "core/math/sparse_matrix.h"
#include "core/serialization/safetensors_file.h"

namespace goeswith {

/// Stores the ids of the items and customers of `dataset` in `file`, in index order, for `IdMapping`.
void storeIds(const Dataset& dataset, SafetensorsFile& file);

/// Stores `matrix` as the tensors `name` (entries × [column, value]) and `name`.lengths (rows × 1). The tensors hold
/// floats, which represent indices exactly up to 2^24.
void storeSparseMatrix(SafetensorsFile& file, const std::string& name, const SparseMatrix& matrix);

/// Loads tensors from a model file, and translates their item and customer indices from training time to a current
/// dataset. An item or customer that was added since training gets an empty row; one that was removed is dropped.
///
/// The load functions throw InputError if a tensor does not match the stored ids.
class IdMapping {
public:
    /// What the rows of a tensor stand for.
    enum class Axis { Items, Customers };

    /// `file` must have been passed to `storeIds`, and must outlive this object.
    IdMapping(const SafetensorsFile& file, const Dataset& dataset);

    /// Returns one row for each current item or customer.
    Matrix loadMatrix(const std::string& name, Axis rowAxis) const;
    /// Loads a matrix from `storeSparseMatrix` whose columns are items. Without `rowAxis`, the rows keep their stored
    /// order. A row that was sorted by column remains sorted.
    SparseMatrix loadSparseMatrix(const std::string& name, std::optional<Axis> rowAxis) const;

private:
    struct IndexMap {
        /// The current index for each stored index, or -1.
        std::vector<int> currentIndices;
        std::size_t currentCount = 0;
    };

    const IndexMap& getIndexMap(Axis axis) const { return axis == Axis::Items ? items_ : customers_; }

    const SafetensorsFile& file_;
    IndexMap items_;
    IndexMap customers_;
};

} // namespace goeswith
