#include "core/search/grid_layout.h"

#include "core/math/svd.h"
#include "core/search/hnsw_index.h"
#include "core/util/parallel.h"
#include "core/util/random.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numeric>

namespace goeswith {
namespace {

using LayoutPoint = std::complex<float>;

constexpr std::size_t layoutComponentCount = 24;
constexpr std::size_t layoutNeighborCount = 10;
constexpr int layoutEpochCount = 150;
constexpr int positiveSampleCount = 3;
constexpr int negativeSampleCount = 5;
constexpr double gridAspectRatio = 1.5;

/// The principal components of the selected `rows` of `vectors`, with each row scaled to unit norm.
Matrix reduceDimensions(MatrixView vectors, std::span<const ItemIndex> rows) {
    Matrix selected(rows.size(), vectors.getColumnCount());
    for (std::size_t row = 0; row < rows.size(); ++row) {
        std::ranges::copy(vectors.getRow(rows[row]), selected.getRow(row).begin());
    }
    const Matrix mean = computeColumnMeans(selected);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        addScaled(selected.getRow(row), mean.getRow(0), -1);
    }
    Matrix reduced = multiply(selected, computeTruncatedSvd(selected, layoutComponentCount, 0));
    for (std::size_t row = 0; row < rows.size(); ++row) {
        normalize(reduced.getRow(row));
    }
    return reduced;
}

/// Stochastic gradient descent that attracts each point to sampled `neighbors` and repels it from random points.
void optimizePositions(std::vector<LayoutPoint>& points, const std::vector<std::vector<ItemIndex>>& neighbors) {
    Random random(0);
    for (int epoch = 0; epoch < layoutEpochCount; ++epoch) {
        const float learningRate = 1 - static_cast<float>(epoch) / layoutEpochCount;
        for (std::size_t index = 0; index < points.size(); ++index) {
            for (int positive = 0; positive < positiveSampleCount; ++positive) {
                LayoutPoint& neighbor = points[random.sampleElement(neighbors[index])];
                const LayoutPoint displacement = neighbor - points[index];
                const LayoutPoint attraction = displacement * (0.5F * learningRate / (1 + std::norm(displacement)));
                points[index] += attraction;
                neighbor -= attraction;
                for (int negative = 0; negative < negativeSampleCount; ++negative) {
                    const LayoutPoint offset = points[index] - random.sampleElement(points);
                    points[index] += offset * (learningRate / ((0.1F + std::norm(offset)) * (1 + std::norm(offset))));
                }
            }
        }
    }
}

/// A rectangle of grid cells. Both arrays are indexed by axis: x, then y.
struct GridBlock {
    std::array<std::size_t, 2> origin;
    std::array<std::size_t, 2> size;
};

/// Recursively bisects `block` along its longer axis, and partitions `pointIndices` by that coordinate in the same
/// proportion, until each point has one cell. Writes the cell centers to `coordinates`.
void assignGridCells(const std::vector<LayoutPoint>& points, std::span<int> pointIndices, GridBlock block,
                     Matrix& coordinates) {
    if (pointIndices.empty()) {
        return;
    }
    const std::size_t axis = block.size[0] >= block.size[1] ? 0 : 1;
    if (block.size[axis] == 1) {
        std::ranges::transform(block.origin, coordinates.getRow(pointIndices[0]).begin(),
                               [](std::size_t cell) { return cell + 0.5F; });
        return;
    }
    GridBlock lowerHalf = block;
    lowerHalf.size[axis] /= 2;
    GridBlock upperHalf = block;
    upperHalf.origin[axis] += lowerHalf.size[axis];
    upperHalf.size[axis] -= lowerHalf.size[axis];
    const std::size_t lowerCount = pointIndices.size() * lowerHalf.size[axis] / block.size[axis];
    std::ranges::nth_element(pointIndices, pointIndices.begin() + lowerCount, {}, [&](int index) {
        return std::pair(axis == 0 ? points[index].real() : points[index].imag(), index);
    });
    assignGridCells(points, pointIndices.first(lowerCount), lowerHalf, coordinates);
    assignGridCells(points, pointIndices.subspan(lowerCount), upperHalf, coordinates);
}

} // namespace

Matrix computeGridLayout(MatrixView vectors, std::span<const ItemIndex> rows) {
    Matrix coordinates(rows.size(), 2);
    if (rows.empty()) {
        return coordinates;
    }
    const Matrix reduced = reduceDimensions(vectors, rows);
    std::vector<int> pointIndices(rows.size());
    std::ranges::iota(pointIndices, 0);
    const HnswIndex index(reduced, pointIndices);
    std::vector<std::vector<ItemIndex>> neighbors(rows.size());
    std::vector<LayoutPoint> points(rows.size());
    parallelFor(rows.size(), [&](std::size_t row) {
        neighbors[row] = index.findNearest(reduced.getRow(row), layoutNeighborCount);
        points[row] = LayoutPoint(reduced.getRow(row)[0], reduced.getRow(row)[1]) * 10.0F;
    });
    optimizePositions(points, neighbors);
    const auto height =
        static_cast<std::size_t>(std::ceil(std::sqrt(static_cast<double>(rows.size()) / gridAspectRatio)));
    const std::size_t width = (rows.size() + height - 1) / height;
    assignGridCells(points, pointIndices, {.origin = {0, 0}, .size = {width, height}}, coordinates);
    return coordinates;
}

} // namespace goeswith
