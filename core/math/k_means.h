#pragma once

#include "core/math/matrix.h"

#include <cstdint>

namespace goeswith {

/// Spherical k-means with k-means++ initialization. The rows of `points` must have unit norm; at most 20,000 evenly
/// spaced rows are used. Returns at most `clusterCount` centroids, as rows of unit norm.
Matrix fitKMeans(const Matrix& points, std::size_t clusterCount, std::uint64_t randomSeed);

/// For each row of `points`, the index of the row of `centroids` with the highest inner product.
std::vector<int> findNearestCentroids(const Matrix& points, const Matrix& centroids);

/// Merges the n clusters agglomeratively by Ward's criterion, and returns an n x n matrix. Element (i, j) is 1 if
/// i = j, and otherwise 1 - m / n, where merge number m (from 1) put clusters i and j together.
Matrix computeWardCloseness(const Matrix& centroids, std::vector<float> clusterSizes);

} // namespace goeswith
