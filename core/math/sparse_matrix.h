#pragma once

#include "core/math/matrix.h"

#include <cstdint>
#include <functional>
#include <numeric>
#include <span>
#include <vector>

namespace goeswith {

struct SparseEntry {
    std::int32_t column = 0;
    float value = 1;
};

using SparseRow = std::span<const SparseEntry>;

/// A matrix in compressed sparse row (CSR) format that is built row by row. It does not store its column count.
class SparseMatrix {
public:
    /// Builds a matrix with one entry for each element of `values`: `getEntry(value)` in row `getRow(value)`, which
    /// must be less than `rowCount`. The entries of a row keep the order of `values`.
    template <class Values, class RowFunction, class EntryFunction>
    static SparseMatrix fromGroupedValues(std::size_t rowCount, const Values& values, RowFunction getRow,
                                          EntryFunction getEntry) {
        SparseMatrix matrix;
        matrix.entries_.resize(values.size());
        matrix.rowOffsets_.assign(rowCount + 2, 0);
        for (const auto& value : values) {
            ++matrix.rowOffsets_[std::invoke(getRow, value) + 2];
        }
        std::partial_sum(matrix.rowOffsets_.begin(), matrix.rowOffsets_.end(), matrix.rowOffsets_.begin());
        for (const auto& value : values) {
            matrix.entries_[matrix.rowOffsets_[std::invoke(getRow, value) + 1]++] = getEntry(value);
        }
        matrix.rowOffsets_.pop_back();
        return matrix;
    }

    /// Appends an entry to the current row, which `endRow` completes.
    void addEntry(std::int32_t column, float value = 1) { entries_.push_back({.column = column, .value = value}); }
    void endRow() { rowOffsets_.push_back(entries_.size()); }
    void reserve(std::size_t entryCount) { entries_.reserve(entryCount); }

    void addRow(SparseRow row) {
        entries_.insert(entries_.end(), row.begin(), row.end());
        endRow();
    }

    void appendRows(SparseMatrix other);
    /// Removes the rows with fewer than `minEntryCount` entries, which renumbers the others.
    void removeRowsShorterThan(std::size_t minEntryCount);

    std::size_t getRowCount() const { return rowOffsets_.size() - 1; }

    SparseRow operator[](std::size_t row) const {
        return {entries_.data() + rowOffsets_[row], rowOffsets_[row + 1] - rowOffsets_[row]};
    }

    /// The entries of all rows, concatenated.
    SparseRow getEntries() const { return entries_; }
    std::span<SparseEntry> getEntries() { return entries_; }
    /// `getRowCount()` + 1 offsets into the entries: row i is the range [offsets[i], offsets[i + 1]).
    std::span<const std::size_t> getRowOffsets() const { return rowOffsets_; }

    /// The transpose, with `columnCount` rows that are each sorted by column.
    SparseMatrix transpose(std::size_t columnCount) const;

private:
    std::vector<SparseEntry> entries_;
    std::vector<std::size_t> rowOffsets_{0};
};

/// A non-owning view of a CSR matrix in a file. The offsets are untrusted, so each access validates them.
struct SparseMatrixView {
    SparseRow entries;
    std::span<const std::size_t> rowOffsets;

    std::size_t getRowCount() const { return rowOffsets.empty() ? 0 : rowOffsets.size() - 1; }

    /// Returns an empty row if `row` or its offsets are out of range.
    SparseRow operator[](std::size_t row) const {
        const bool isValid =
            row < getRowCount() && rowOffsets[row] <= rowOffsets[row + 1] && rowOffsets[row + 1] <= entries.size();
        return isValid ? entries.subspan(rowOffsets[row], rowOffsets[row + 1] - rowOffsets[row]) : SparseRow();
    }
};

/// The product of the sparse m x k matrix `left` and the dense k x n matrix `right`.
Matrix multiply(const SparseMatrix& left, const Matrix& right);

/// Computes `target` += `scale` * `row`.
inline void addScaled(std::span<float> target, SparseRow row, float scale) {
    for (const auto [column, value] : row) {
        target[column] += scale * value;
    }
}

inline float dot(SparseRow row, std::span<const float> dense) {
    float sum = 0;
    for (const auto [column, value] : row) {
        sum += value * dense[column];
    }
    return sum;
}

} // namespace goeswith
