#pragma once

#include <algorithm>
#include <vector>

namespace goeswith {

/// The ascending inner edges of at most `binCount` equal-frequency bins of `values`. Equal values share a bin.
inline std::vector<double> computeEqualDepthEdges(std::vector<double> values, std::size_t binCount) {
    std::ranges::sort(values);
    std::vector<double> edges;
    for (std::size_t bin = 1; bin < binCount && !values.empty(); ++bin) {
        const double edge = values[bin * values.size() / binCount];
        if (edge > (edges.empty() ? values.front() : edges.back())) {
            edges.push_back(edge);
        }
    }
    return edges;
}

/// The index of the bin that contains `value`, in [0, `edges.size()`].
inline int findBin(const std::vector<double>& edges, double value) {
    return static_cast<int>(std::ranges::upper_bound(edges, value) - edges.begin());
}

} // namespace goeswith
