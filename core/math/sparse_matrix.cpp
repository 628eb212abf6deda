#include "core/math/sparse_matrix.h"

#include <cstring>
#include <utility>

namespace goeswith {

void SparseMatrix::appendRows(SparseMatrix other) {
    if (getRowCount() == 0) {
        *this = std::move(other);
        return;
    }
    for (std::size_t row = 0; row < other.getRowCount(); ++row) {
        addRow(other[row]);
    }
}

void SparseMatrix::removeRowsShorterThan(std::size_t minEntryCount) {
    std::vector<std::size_t> keptOffsets{0};
    for (std::size_t row = 0; row < getRowCount(); ++row) {
        if (const SparseRow rowEntries = (*this)[row]; rowEntries.size() >= minEntryCount) {
            std::memmove(entries_.data() + keptOffsets.back(), rowEntries.data(), rowEntries.size_bytes());
            keptOffsets.push_back(keptOffsets.back() + rowEntries.size());
        }
    }
    entries_.resize(keptOffsets.back());
    rowOffsets_ = std::move(keptOffsets);
}

SparseMatrix SparseMatrix::transpose(std::size_t columnCount) const {
    return fromGroupedValues(columnCount, entries_, &SparseEntry::column,
                             [this, row = 0](const SparseEntry& entry) mutable {
                                 while (entries_.data() + rowOffsets_[row + 1] <= &entry) {
                                     ++row;
                                 }
                                 return SparseEntry{.column = row, .value = entry.value};
                             });
}

Matrix multiply(const SparseMatrix& left, const Matrix& right) {
    Matrix product(left.getRowCount(), right.getColumnCount());
    for (std::size_t row = 0; row < left.getRowCount(); ++row) {
        for (const auto [column, value] : left[row]) {
            addScaled(product.getRow(row), right.getRow(column), value);
        }
    }
    return product;
}

} // namespace goeswith
