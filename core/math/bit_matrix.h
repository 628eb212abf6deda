#pragma once

#include "core/math/sparse_matrix.h"

namespace goeswith {

/// The dense rows of a binary sparse matrix, stored with one bit for each cell, which makes summing rows many times
/// faster. A row is stored only if its bits take no more memory than its sparse entries.
class BitMatrix {
public:
    /// `isBinary` states that every entry of `matrix` is 1. If it is false, no row is stored.
    BitMatrix(const SparseMatrix& matrix, std::size_t columnCount, bool isBinary);

    bool containsRow(std::int32_t row) const { return rowSlots_[row] >= 0; }

    /// Adds to `sums`, which has one element for each column, every stored row whose index is the `column` of an entry
    /// of `rows`. The entries' values are ignored.
    void accumulateRows(std::span<float> sums, SparseRow rows) const;

private:
    /// Column c is bit c / rowBytes_ of byte c % rowBytes_, so the columns of one bit plane are consecutive.
    std::size_t rowBytes_;
    /// For each row, its index in `bits_`, or -1 if it is not stored.
    std::vector<std::int32_t> rowSlots_;
    std::vector<std::uint8_t> bits_;
};

} // namespace goeswith
