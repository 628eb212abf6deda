#include "core/evaluation/statistics.h"

#include "core/util/random.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace goeswith {

ConfidenceInterval computeBootstrapInterval(std::span<const SampleCluster> clusters) {
    constexpr std::size_t resampleCount = 2000;
    // 2.5% of the resamples lie beyond each bound.
    constexpr std::size_t tailCount = resampleCount / 40;
    const auto computeMean = [&](const auto& getCluster) {
        SampleCluster total;
        for (std::size_t index = 0; index < clusters.size(); ++index) {
            const SampleCluster& cluster = getCluster(index);
            total.sum += cluster.sum;
            total.count += cluster.count;
        }
        return total.count > 0 ? total.sum / total.count : 0;
    };
    Random random(0);
    std::vector<double> means(resampleCount);
    std::ranges::generate(means,
                          [&] { return computeMean([&](std::size_t) { return random.sampleElement(clusters); }); });
    std::ranges::sort(means);
    return {.mean = computeMean([&](std::size_t index) { return clusters[index]; }),
            .low = means[tailCount],
            .high = means[resampleCount - 1 - tailCount]};
}

double computePermutationPValue(std::span<const SampleCluster> differences) {
    constexpr int permutationCount = 19'999;
    double observed = 0;
    for (const SampleCluster& difference : differences) {
        observed += difference.sum;
    }
    Random random(0);
    int extremeCount = 0;
    for (int permutation = 0; permutation < permutationCount; ++permutation) {
        double total = 0;
        for (const SampleCluster& difference : differences) {
            const double sign = static_cast<double>(random.nextUint64() & 2U) - 1;
            total += difference.sum * sign;
        }
        extremeCount += std::abs(total) >= std::abs(observed) - 1e-9 ? 1 : 0;
    }
    return (extremeCount + 1.0) / (permutationCount + 1.0);
}

std::vector<double> applyHolmCorrection(std::vector<double> pValues) {
    std::vector<std::size_t> order(pValues.size());
    std::ranges::iota(order, 0);
    std::ranges::sort(order, {}, [&](std::size_t index) { return pValues[index]; });
    double runningMax = 0;
    for (std::size_t rank = 0; rank < order.size(); ++rank) {
        runningMax = std::max(runningMax, pValues[order[rank]] * static_cast<double>(order.size() - rank));
        pValues[order[rank]] = std::min(runningMax, 1.0);
    }
    return pValues;
}

} // namespace goeswith
