#pragma once

#include "core/data/impression.h"
#include "core/models/bandits/bandit.h"

#include <optional>
#include <span>

namespace goeswith {

/// The offline estimate of one policy's click rate.
struct ReplayResult {
    /// Empty for the policy that produced the log.
    std::optional<BanditPolicy> policy;
    /// The number of accepted impressions and of their clicks, averaged over the repetitions.
    double matchCount = 0;
    double clickCount = 0;
    /// The 95% Wilson interval of the click rate, for a sample of size `matchCount`.
    double lowerBound = 0;
    double upperBound = 0;

    double getClickRate() const { return matchCount > 0 ? clickCount / matchCount : 0; }
};

/// Evaluates each policy offline, with the distinct items of `impressions` as arms.
///
/// A policy observes an impression only if it chose the logged item, and then with probability (minimum propensity) /
/// (the impression's propensity). This rejection sampling removes the bias of the logging policy. A missing propensity
/// defaults to the item's frequency in the log.
///
/// Returns the result of the logging policy, then one for each of `banditPolicies`. Throws InputError if the log has
/// fewer than two distinct items.
std::vector<ReplayResult> replayImpressions(std::span<const Impression> impressions, const BanditOptions& options);

} // namespace goeswith
