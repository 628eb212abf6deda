#pragma once

#include "core/math/cache_line_allocator.h"

#include <cstddef>
#include <span>
#include <vector>

namespace goeswith {

/// A dense row-major float matrix that owns its cache-line-aligned storage.
class Matrix {
public:
    Matrix() = default;
    /// A matrix of zeros.
    Matrix(std::size_t rowCount, std::size_t columnCount)
        : rowCount_(rowCount), columnCount_(columnCount), values_(rowCount * columnCount) {}

    std::size_t getRowCount() const { return rowCount_; }
    std::size_t getColumnCount() const { return columnCount_; }
    bool empty() const { return values_.empty(); }

    float* data() { return values_.data(); }
    const float* data() const { return values_.data(); }
    std::span<float> getRow(std::size_t index) { return {data() + index * columnCount_, columnCount_}; }
    std::span<const float> getRow(std::size_t index) const { return {data() + index * columnCount_, columnCount_}; }
    /// All elements in row-major order.
    std::span<const float> getValues() const { return values_; }

private:
    std::size_t rowCount_ = 0;
    std::size_t columnCount_ = 0;
    std::vector<float, CacheLineAllocator<float>> values_;
};

/// A non-owning, read-only view of a row-major float matrix, or of a selection of its rows.
class MatrixView {
public:
    MatrixView() = default;
    MatrixView(const float* values, std::size_t rowCount, std::size_t columnCount)
        : data_(values), rowCount_(rowCount), columnCount_(columnCount) {}
    MatrixView(const Matrix& matrix) : MatrixView(matrix.data(), matrix.getRowCount(), matrix.getColumnCount()) {}

    /// A view whose row i is row `rowIndices[i]` of this contiguous view. `rowIndices` must outlive the result.
    MatrixView selectRows(std::span<const int> rowIndices) const {
        MatrixView view(data_, rowIndices.size(), columnCount_);
        view.rowIndices_ = rowIndices.data();
        return view;
    }

    std::size_t getRowCount() const { return rowCount_; }
    std::size_t getColumnCount() const { return columnCount_; }
    bool empty() const { return rowCount_ * columnCount_ == 0; }
    /// False for a result of `selectRows`.
    bool isContiguous() const { return rowIndices_ == nullptr; }

    std::span<const float> getRow(std::size_t index) const {
        return {data_ + (isContiguous() ? index : rowIndices_[index]) * columnCount_, columnCount_};
    }

private:
    const float* data_ = nullptr;
    std::size_t rowCount_ = 0;
    std::size_t columnCount_ = 0;
    const int* rowIndices_ = nullptr;
};

/// Copies the first `columnCount` columns of the first `rowCount` rows of `matrix`.
Matrix copyTopLeftBlock(MatrixView matrix, std::size_t rowCount, std::size_t columnCount);

/// The mean of each column, with shape 1 x columnCount.
Matrix computeColumnMeans(const Matrix& matrix);

/// Which operand of a matrix product is transposed.
enum class Transpose { None, Left, Right };

/// Computes `product` = `left` x `right` + `beta` * `product`. After transposition, `left` is m x k and `right` is
/// k x n; `product` points to m x n row-major floats, and is unchanged if k is 0.
/// Throws std::logic_error if the inner dimensions differ or an operand is not contiguous.
void multiplyInto(MatrixView left, MatrixView right, float* product, float beta = 0,
                  Transpose transpose = Transpose::None);

/// Like `multiplyInto`, but returns a new m x n matrix.
Matrix multiply(MatrixView left, MatrixView right, Transpose transpose = Transpose::None);

/// The inner product of two vectors of equal length.
float dot(std::span<const float> left, std::span<const float> right);

/// For each index in `rowIndices`, the inner product of `vector` with that row of `matrix`, starting at column
/// `firstColumn`. A result does not depend on the other rows in `rowIndices`.
std::vector<float> computeRowDots(std::span<const float> vector, MatrixView matrix, std::span<const int> rowIndices,
                                  std::size_t firstColumn = 0);

/// The cosine similarity, or 0 if either vector is zero.
float computeCosine(std::span<const float> left, std::span<const float> right);

/// Computes `target` += `scale` * `source`.
void addScaled(std::span<float> target, std::span<const float> source, float scale);

/// Scales `vector` to unit L2 norm. A zero vector is unchanged.
void normalize(std::span<float> vector);

} // namespace goeswith
