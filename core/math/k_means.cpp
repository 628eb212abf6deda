#include "core/math/k_means.h"

#include "core/util/random.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <tuple>
#include <utility>

namespace goeswith {
namespace {

constexpr int maxKMeansIterationCount = 25;
constexpr std::size_t maxKMeansSampleSize = 20'000;

/// k-means++. Returns fewer than `clusterCount` centroids if every point already coincides with one.
Matrix initializeCentroids(const Matrix& points, std::size_t clusterCount, Random& random) {
    Matrix centroids(clusterCount, points.getColumnCount());
    std::vector<double> distances(points.getRowCount(), 4);
    std::vector<double> cumulativeDistances(points.getRowCount());
    for (std::size_t centroid = 0; centroid < clusterCount; ++centroid) {
        std::partial_sum(distances.begin(), distances.end(), cumulativeDistances.begin());
        if (cumulativeDistances.back() < 1e-4) {
            return copyTopLeftBlock(centroids, centroid, centroids.getColumnCount());
        }
        const std::size_t sampledRow =
            std::ranges::upper_bound(cumulativeDistances, random.nextFloat() * cumulativeDistances.back()) -
            cumulativeDistances.begin();
        std::ranges::copy(points.getRow(sampledRow), centroids.getRow(centroid).begin());
        for (std::size_t row = 0; row < points.getRowCount(); ++row) {
            distances[row] =
                std::clamp<double>(1 - dot(points.getRow(row), centroids.getRow(centroid)), 0, distances[row]);
        }
    }
    return centroids;
}

} // namespace

std::vector<int> findNearestCentroids(const Matrix& points, const Matrix& centroids) {
    constexpr std::size_t chunkSize = 4096;
    std::vector<int> assignment;
    for (std::size_t first = 0; first < points.getRowCount(); first += chunkSize) {
        const MatrixView chunk(points.getRow(first).data(), std::min(chunkSize, points.getRowCount() - first),
                               points.getColumnCount());
        const Matrix products = multiply(chunk, centroids, Transpose::Right);
        for (std::size_t row = 0; row < products.getRowCount(); ++row) {
            const std::span<const float> similarities = products.getRow(row);
            assignment.push_back(static_cast<int>(std::ranges::max_element(similarities) - similarities.begin()));
        }
    }
    return assignment;
}

Matrix fitKMeans(const Matrix& points, std::size_t clusterCount, std::uint64_t randomSeed) {
    Matrix sample(std::min(points.getRowCount(), maxKMeansSampleSize), points.getColumnCount());
    for (std::size_t row = 0; row < sample.getRowCount(); ++row) {
        std::ranges::copy(points.getRow(row * points.getRowCount() / sample.getRowCount()), sample.getRow(row).begin());
    }
    Random random(randomSeed);
    Matrix centroids = initializeCentroids(sample, std::min(clusterCount, sample.getRowCount()), random);
    std::vector<int> assignment;
    for (int iteration = 0; iteration < maxKMeansIterationCount; ++iteration) {
        const std::vector<int> previousAssignment = std::exchange(assignment, findNearestCentroids(sample, centroids));
        if (assignment == previousAssignment) {
            break;
        }
        // Starting from a small multiple of the previous centroid leaves the centroid of an empty cluster unchanged.
        Matrix sums(centroids.getRowCount(), centroids.getColumnCount());
        addScaled({sums.data(), sums.getValues().size()}, centroids.getValues(), 1e-6F);
        for (std::size_t row = 0; row < sample.getRowCount(); ++row) {
            addScaled(sums.getRow(assignment[row]), sample.getRow(row), 1);
        }
        for (std::size_t centroid = 0; centroid < sums.getRowCount(); ++centroid) {
            normalize(sums.getRow(centroid));
        }
        centroids = std::move(sums);
    }
    return centroids;
}

Matrix computeWardCloseness(const Matrix& centroids, std::vector<float> clusterSizes) {
    const std::size_t clusterCount = centroids.getRowCount();
    Matrix costs = multiply(centroids, centroids, Transpose::Right);
    Matrix closeness(clusterCount, clusterCount);
    std::vector<std::vector<std::size_t>> members(clusterCount);
    for (std::size_t cluster = 0; cluster < clusterCount; ++cluster) {
        for (std::size_t other = 0; other < clusterCount; ++other) {
            costs.getRow(cluster)[other] = (2 - 2 * costs.getRow(cluster)[other]) * clusterSizes[cluster] *
                                           clusterSizes[other] / (clusterSizes[cluster] + clusterSizes[other]);
        }
        closeness.getRow(cluster)[cluster] = 1;
        members[cluster] = {cluster};
    }
    for (std::size_t mergeIndex = 1; mergeIndex < clusterCount; ++mergeIndex) {
        std::tuple<float, std::size_t, std::size_t> bestMerge{INFINITY, 0, 0};
        for (std::size_t cluster = 0; cluster < clusterCount; ++cluster) {
            for (std::size_t other = cluster + 1; other < clusterCount && !members[cluster].empty(); ++other) {
                if (!members[other].empty()) {
                    bestMerge = std::min(bestMerge, {costs.getRow(cluster)[other], cluster, other});
                }
            }
        }
        const auto [cost, target, source] = bestMerge;
        // The Lance-Williams update for merging `source` into `target`.
        for (std::size_t other = 0; other < clusterCount; ++other) {
            costs.getRow(other)[target] = costs.getRow(target)[other] =
                ((clusterSizes[target] + clusterSizes[other]) * costs.getRow(target)[other] +
                 (clusterSizes[source] + clusterSizes[other]) * costs.getRow(source)[other] -
                 clusterSizes[other] * cost) /
                (clusterSizes[target] + clusterSizes[source] + clusterSizes[other]);
        }
        for (const std::size_t cluster : members[target]) {
            for (const std::size_t other : members[source]) {
                closeness.getRow(cluster)[other] = closeness.getRow(other)[cluster] =
                    1 - static_cast<float>(mergeIndex) / clusterCount;
            }
        }
        clusterSizes[target] += clusterSizes[source];
        members[target].append_range(std::exchange(members[source], {}));
    }
    return closeness;
}

} // namespace goeswith
