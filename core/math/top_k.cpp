#include "core/math/top_k.h"

#include "core/math/simd.h"
#include "core/math/target_clones.h"

#include <array>
#include <bit>
#include <cstdint>

namespace goeswith {
namespace {

/// Up to this size, the quadratic but branch-free rank sort is faster than a comparison sort.
constexpr std::size_t maxRankSortSize = 256;

/// Writes the indices of `values` to `order`, in stable descending order. The rank of a value is the number of values
/// that precede it. Requires `size` <= `maxRankSortSize`.
GOESWITH_VECTORIZED void argsortByRank(const float* values, int size, int* order) {
    constexpr int width = simdWidth;
    std::array<float, maxRankSortSize> padded;
    std::array<int, maxRankSortSize> ranks;
    const int paddedSize = (size + width - 1) / width * width;
    std::fill_n(padded.begin() + std::max(paddedSize - width, 0), width, 0);
    std::copy_n(values, size, padded.begin());
    for (int first = 0; first < paddedSize; first += width) {
        std::array<int, width> precedingCounts{};
        for (int other = 0; other < size; ++other) {
            const float value = values[other];
#pragma omp simd
            for (int lane = 0; lane < width; ++lane) {
                const float laneValue = padded[first + lane];
                precedingCounts[lane] += static_cast<int>(value > laneValue) | (static_cast<int>(value == laneValue) &
                                                                                static_cast<int>(other < first + lane));
            }
        }
        std::ranges::copy(precedingCounts, ranks.begin() + first);
    }
    for (int index = 0; index < size; ++index) {
        order[ranks[index]] = index;
    }
}

/// A lower bound on the `count`-th highest score: the `count`-th highest maximum of at least 2 * `count` disjoint
/// groups of `scores`. Returns -infinity if `count` is too large for that.
GOESWITH_VECTORIZED float computeTopKLowerBound(std::span<const float> scores, std::size_t count) {
    const std::size_t groupCount = (2 * count + simdWidth - 1) / simdWidth * simdWidth;
    if (groupCount > maxRankSortSize || scores.size() < 2 * groupCount) {
        return -INFINITY;
    }
    std::array<float, maxRankSortSize> maxima;
    std::fill_n(maxima.begin(), groupCount, -INFINITY);
    for (std::size_t first = 0; first + groupCount <= scores.size(); first += groupCount) {
#pragma omp simd
        for (std::size_t group = 0; group < groupCount; ++group) {
            maxima[group] = scores[first + group] > maxima[group] ? scores[first + group] : maxima[group];
        }
    }
    std::array<int, maxRankSortSize> order;
    argsortByRank(maxima.data(), static_cast<int>(groupCount), order.data());
    return maxima[order[count - 1]];
}

/// Writes the indices of the scores >= `minScore` to `output`, which must have room for `scores.size()` values.
/// Returns the end of the written range.
GOESWITH_VECTORIZED int* collectIndicesAtLeast(std::span<const float> scores, float minScore, int* output) {
    const auto collectRange = [&](std::size_t begin, std::size_t end) {
        for (std::size_t index = begin; index < end; ++index) {
            *output = static_cast<int>(index);
            output += scores[index] >= minScore ? 1 : 0;
        }
    };
    std::size_t first = 0;
    // In a long array most blocks have no match, so each block is tested as a whole first.
    for (; scores.size() > maxRankSortSize && first + simdWidth <= scores.size(); first += simdWidth) {
        std::array<std::uint8_t, simdWidth> matches;
#pragma omp simd
        for (std::size_t lane = 0; lane < simdWidth; ++lane) {
            matches[lane] = scores[first + lane] >= minScore ? 1 : 0;
        }
        if (std::bit_cast<std::array<std::uint64_t, 2>>(matches) != std::array<std::uint64_t, 2>{}) {
            collectRange(first, first + simdWidth);
        }
    }
    collectRange(first, scores.size());
    return output;
}

} // namespace

std::vector<int> findTopKIndices(std::span<const float> scores, std::size_t count, float threshold) {
    count = std::min(count, scores.size());
    if (count == 0) {
        return {};
    }
    const float minScore = std::max(computeTopKLowerBound(scores, count), std::nextafter(threshold, INFINITY));
    thread_local std::vector<int> candidateBuffer;
    candidateBuffer.resize(std::max(candidateBuffer.size(), scores.size()));
    int* const candidates = candidateBuffer.data();
    int* const end = collectIndicesAtLeast(scores, minScore, candidates);
    const auto candidateCount = static_cast<std::size_t>(end - candidates);
    std::vector<int> topIndices(std::min(count, candidateCount));
    if (candidateCount <= maxRankSortSize) {
        std::array<float, maxRankSortSize> values;
        std::array<int, maxRankSortSize> order;
        std::transform(candidates, end, values.begin(), [&](int index) { return scores[index]; });
        argsortByRank(values.data(), static_cast<int>(candidateCount), order.data());
        std::transform(order.begin(), order.begin() + topIndices.size(), topIndices.begin(),
                       [&](int index) { return candidates[index]; });
        return topIndices;
    }
    const auto isRankedBefore = [&](int left, int right) {
        return scores[left] != scores[right] ? scores[left] > scores[right] : left < right;
    };
    std::nth_element(candidates, candidates + topIndices.size(), end, isRankedBefore);
    std::copy_n(candidates, topIndices.size(), topIndices.begin());
    std::ranges::sort(topIndices, isRankedBefore);
    return topIndices;
}

} // namespace goeswith
