#pragma once

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <vector>

namespace goeswith {

/// The indices of the `count` highest `scores` that are greater than `threshold`, in descending order of score.
/// Ties go to the lower index. NaN is never selected.
std::vector<int> findTopKIndices(std::span<const float> scores, std::size_t count, float threshold = -INFINITY);

} // namespace goeswith
