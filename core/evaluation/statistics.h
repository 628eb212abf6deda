#pragma once

#include <span>
#include <vector>

namespace goeswith {

/// The sum and the number of the observations in one resampling unit, such as the queries of one seed item.
/// Observations within a cluster are not independent, so they are resampled together.
struct SampleCluster {
    double sum = 0;
    double count = 0;
};

/// A mean with the bounds of its 95% confidence interval.
struct ConfidenceInterval {
    double mean = 0;
    double low = 0;
    double high = 0;
};

/// The mean of all observations, with a percentile interval from 2,000 bootstrap resamples of `clusters`.
/// The random seed is fixed.
ConfidenceInterval computeBootstrapInterval(std::span<const SampleCluster> clusters);

/// The two-sided p-value of a paired permutation test, which flips the sign of each cluster's sum of `differences` at
/// random, 19,999 times. The random seed is fixed.
double computePermutationPValue(std::span<const SampleCluster> differences);

/// The Holm-Bonferroni adjustment for multiple comparisons. The result has the order of `pValues`.
std::vector<double> applyHolmCorrection(std::vector<double> pValues);

} // namespace goeswith
