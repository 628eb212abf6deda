#include "core/math/bit_matrix.h"

#include "core/math/simd.h"
#include "core/math/target_clones.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace goeswith {
namespace {

constexpr std::size_t maxBlockBytes = simdWidth * sizeof(float);

/// Adds the column counts of `rows` to `sums`. The counters have 8 bits, so `rows.size()` must be at most 255.
GOESWITH_VECTORIZED void accumulateBits(std::span<const std::uint8_t* const> rows, std::size_t rowBytes,
                                        std::span<float> sums) {
    dispatchSimdWidth([&]<std::size_t Width>() __attribute__((always_inline)) {
        constexpr std::size_t blockBytes = Width * sizeof(float);
        for (std::size_t first = 0; first < rowBytes; first += blockBytes) {
            SimdVector<Width, std::uint64_t> counts[8] = {};
            for (const std::uint8_t* row : rows) {
                const auto words = loadSimdVector<Width, std::uint64_t>(row + first);
#pragma GCC unroll 8
                for (std::size_t bit = 0; bit < 8; ++bit) {
                    counts[bit] += (words >> bit) & 0x0101010101010101U;
                }
            }
            std::array<std::uint8_t, 8 * blockBytes> bytes;
            std::memcpy(bytes.data(), static_cast<const void*>(counts), sizeof counts);
            for (std::size_t bit = 0; bit < 8 && bit * rowBytes + first < sums.size(); ++bit) {
                float* target = &sums[bit * rowBytes + first];
                const std::size_t size = std::min(blockBytes, sums.size() - bit * rowBytes - first);
#pragma omp simd
                for (std::size_t column = 0; column < size; ++column) {
                    target[column] += bytes[bit * blockBytes + column];
                }
            }
        }
    });
}

} // namespace

BitMatrix::BitMatrix(const SparseMatrix& matrix, std::size_t columnCount, bool isBinary)
    : rowBytes_((columnCount + 8 * maxBlockBytes - 1) / (8 * maxBlockBytes) * maxBlockBytes),
      rowSlots_(matrix.getRowCount(), -1) {
    std::int32_t storedRowCount = 0;
    for (std::size_t row = 0; row < matrix.getRowCount() && isBinary; ++row) {
        rowSlots_[row] = matrix[row].size_bytes() >= rowBytes_ ? storedRowCount++ : -1;
    }
    bits_.resize(storedRowCount * rowBytes_);
    for (std::size_t row = 0; row < matrix.getRowCount(); ++row) {
        for (const SparseEntry& entry : rowSlots_[row] >= 0 ? matrix[row] : SparseRow()) {
            bits_[rowSlots_[row] * rowBytes_ + entry.column % rowBytes_] |= 1U << (entry.column / rowBytes_);
        }
    }
}

void BitMatrix::accumulateRows(std::span<float> sums, SparseRow rows) const {
    std::array<const std::uint8_t*, 255> batch;
    std::size_t batchSize = 0;
    for (const SparseEntry& row : rows) {
        if (containsRow(row.column)) {
            batch[batchSize++] = &bits_[rowSlots_[row.column] * rowBytes_];
        }
        if (batchSize == batch.size() || (batchSize > 0 && &row == &rows.back())) {
            accumulateBits({batch.data(), std::exchange(batchSize, 0)}, rowBytes_, sums);
        }
    }
}

} // namespace goeswith
