#include "core/math/matrix.h"

#include "core/math/one_dnn.h"
#include "core/math/simd.h"
#include "core/math/target_clones.h"

#include <omp.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <format>
#include <stdexcept>

namespace goeswith {
namespace {

/// Below this m * k * n, waking other threads costs more than it saves, especially while a worker process is running.
constexpr std::size_t minParallelProductSize = 1 << 21;

struct OperandShape {
    std::size_t rowCount = 0;
    std::size_t columnCount = 0;
};

OperandShape getOperandShape(MatrixView operand, bool isTransposed) {
    if (isTransposed) {
        return {.rowCount = operand.getColumnCount(), .columnCount = operand.getRowCount()};
    }
    return {.rowCount = operand.getRowCount(), .columnCount = operand.getColumnCount()};
}

GOESWITH_VECTORIZED float computeDotKernel(const float* left, const float* right, std::size_t size) {
    return dispatchSimdWidth([&]<std::size_t Width>() __attribute__((always_inline)) {
        // Two independent accumulators hide the latency of the addition.
        SimdVector<Width> even = {};
        SimdVector<Width> odd = {};
        std::size_t index = 0;
        for (; index + 2 * Width <= size; index += 2 * Width) {
            even += loadSimdVector<Width>(left + index) * loadSimdVector<Width>(right + index);
            odd += loadSimdVector<Width>(left + index + Width) * loadSimdVector<Width>(right + index + Width);
        }
        float sum = sumLanes(reduceToFloat4(even + odd));
        for (; index < size; ++index) {
            sum += left[index] * right[index];
        }
        return sum;
    });
}

/// The inner products of `vector` with four rows, which share the loads of `vector` and the horizontal reduction.
template <std::size_t Width>
[[gnu::always_inline]] inline Float4 computeFourDots(std::span<const float> vector,
                                                     const std::array<const float*, 4>& rows) {
    SimdVector<Width> sums[4] = {};
    std::size_t index = 0;
    for (; index + Width <= vector.size(); index += Width) {
#pragma GCC unroll 4
        for (std::size_t row = 0; row < 4; ++row) {
            sums[row] += loadSimdVector<Width>(&vector[index]) * loadSimdVector<Width>(rows[row] + index);
        }
    }
    Float4 totals = sumLanesOfEach(reduceToFloat4(sums[0]), reduceToFloat4(sums[1]), reduceToFloat4(sums[2]),
                                   reduceToFloat4(sums[3]));
    for (; index < vector.size(); ++index) {
        totals += vector[index] * Float4{rows[0][index], rows[1][index], rows[2][index], rows[3][index]};
    }
    return totals;
}

/// Pads the last group of four by repeating the last row, so that every row has the same summation order.
/// `products` must have room for `rowIndices.size()` + 3 values.
GOESWITH_VECTORIZED void computeRowDotsKernel(std::span<const float> vector, MatrixView matrix,
                                              std::span<const int> rowIndices, std::size_t firstColumn,
                                              float* products) {
    dispatchSimdWidth([&]<std::size_t Width>() __attribute__((always_inline)) {
        for (std::size_t first = 0; first < rowIndices.size(); first += 4) {
            const auto getRowData = [&](std::size_t lane) {
                return matrix.getRow(rowIndices[std::min(first + lane, rowIndices.size() - 1)]).data() + firstColumn;
            };
            *reinterpret_cast<Float4*>(products + first) =
                computeFourDots<Width>(vector, {getRowData(0), getRowData(1), getRowData(2), getRowData(3)});
        }
    });
}

GOESWITH_VECTORIZED void addScaledKernel(float* target, const float* source, float scale, std::size_t size) {
#pragma omp simd
    for (std::size_t index = 0; index < size; ++index) {
        target[index] += scale * source[index];
    }
}

} // namespace

Matrix copyTopLeftBlock(MatrixView matrix, std::size_t rowCount, std::size_t columnCount) {
    Matrix block(rowCount, columnCount);
    for (std::size_t row = 0; row < rowCount; ++row) {
        std::ranges::copy(matrix.getRow(row).first(columnCount), block.getRow(row).begin());
    }
    return block;
}

Matrix computeColumnMeans(const Matrix& matrix) {
    Matrix means(1, matrix.getColumnCount());
    for (std::size_t row = 0; row < matrix.getRowCount(); ++row) {
        addScaled(means.getRow(0), matrix.getRow(row), 1.0F / matrix.getRowCount());
    }
    return means;
}

// Uses oneDNN because MKL's sgemm is half as fast on AMD CPUs.
void multiplyInto(MatrixView left, MatrixView right, float* product, float beta, Transpose transpose) {
    const OperandShape leftShape = getOperandShape(left, transpose == Transpose::Left);
    const OperandShape rightShape = getOperandShape(right, transpose == Transpose::Right);
    if (leftShape.columnCount != rightShape.rowCount) {
        throw std::logic_error(
            std::format("multiply: left is {}x{} and right is {}x{}; the inner dimensions must be equal.",
                        leftShape.rowCount, leftShape.columnCount, rightShape.rowCount, rightShape.columnCount));
    }
    const std::size_t productSize = leftShape.rowCount * leftShape.columnCount * rightShape.columnCount;
    if (productSize == 0) {
        return;
    }
    if (!left.isContiguous() || !right.isContiguous()) {
        throw std::logic_error("multiply: left and right must be contiguous, not results of selectRows.");
    }
    const int threadCount = omp_get_max_threads();
    omp_set_num_threads(productSize < minParallelProductSize ? 1 : threadCount);
    const dnnl_status_t status = dnnl_sgemm(
        transpose == Transpose::Left ? 'T' : 'N', transpose == Transpose::Right ? 'T' : 'N', leftShape.rowCount,
        rightShape.columnCount, leftShape.columnCount, 1, left.getRow(0).data(), left.getColumnCount(),
        right.getRow(0).data(), right.getColumnCount(), beta, product, rightShape.columnCount);
    omp_set_num_threads(threadCount);
    checkOneDnnStatus(status, "dnnl_sgemm");
}

Matrix multiply(MatrixView left, MatrixView right, Transpose transpose) {
    Matrix product(getOperandShape(left, transpose == Transpose::Left).rowCount,
                   getOperandShape(right, transpose == Transpose::Right).columnCount);
    multiplyInto(left, right, product.data(), 0, transpose);
    return product;
}

float dot(std::span<const float> left, std::span<const float> right) {
    return computeDotKernel(left.data(), right.data(), left.size());
}

std::vector<float> computeRowDots(std::span<const float> vector, MatrixView matrix, std::span<const int> rowIndices,
                                  std::size_t firstColumn) {
    std::vector<float> products(rowIndices.size() + 3);
    computeRowDotsKernel(vector, matrix, rowIndices, firstColumn, products.data());
    products.resize(rowIndices.size());
    return products;
}

float computeCosine(std::span<const float> left, std::span<const float> right) {
    return dot(left, right) / std::max(std::sqrt(dot(left, left) * dot(right, right)), 1e-20F);
}

void addScaled(std::span<float> target, std::span<const float> source, float scale) {
    addScaledKernel(target.data(), source.data(), scale, target.size());
}

void normalize(std::span<float> vector) {
    const float length = std::sqrt(dot(vector, vector));
    if (length > 0) {
        for (float& value : vector) {
            value /= length;
        }
    }
}

} // namespace goeswith
