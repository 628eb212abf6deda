#include "core/models/bandits/replay.h"

#include "core/util/error.h"
#include "core/util/parallel.h"
#include "core/util/random.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <string>

namespace goeswith {
namespace {

/// An impression log, with items replaced by arm indices and every propensity filled in.
struct EncodedLog {
    std::size_t armCount = 0;
    /// One element for each impression.
    std::vector<std::size_t> arms;
    std::vector<double> propensities;
    double minPropensity = 0;
};

/// Numbers the arms in order of first appearance.
EncodedLog encodeLog(std::span<const Impression> impressions) {
    struct Arm {
        std::size_t index = 0;
        double frequency = 0;
    };
    std::map<std::string_view, Arm> armsByItemId;
    for (const Impression& impression : impressions) {
        Arm& arm = armsByItemId.try_emplace(impression.itemId, Arm{.index = armsByItemId.size()}).first->second;
        arm.frequency += 1.0 / impressions.size();
    }
    if (armsByItemId.size() < 2) {
        throw InputError("A replay needs logged impressions of two or more items. Import them first.");
    }
    EncodedLog encoded{.armCount = armsByItemId.size()};
    for (const Impression& impression : impressions) {
        const Arm& arm = armsByItemId.at(impression.itemId);
        encoded.arms.push_back(arm.index);
        encoded.propensities.push_back(impression.propensity.value_or(arm.frequency));
    }
    encoded.minPropensity = std::ranges::min(encoded.propensities);
    return encoded;
}

/// One repetition of `policy`. Sets only the two counts of the result.
ReplayResult replayOnce(std::span<const Impression> impressions, const EncodedLog& encoded, BanditPolicy policy,
                        double epsilon, Random seedGenerator) {
    const std::size_t horizon = 1 + static_cast<std::size_t>(encoded.minPropensity * impressions.size());
    Bandit bandit(policy, encoded.armCount, horizon, epsilon, seedGenerator.nextUint64());
    std::mt19937_64 rejectionGenerator(seedGenerator.nextUint64());
    ReplayResult result;
    // Every arm has the same acceptance probability, so keeping a choice until it is accepted adds no bias.
    std::size_t chosenArm = bandit.chooseArm();
    for (std::size_t row = 0; row < impressions.size(); ++row) {
        if (encoded.arms[row] == chosenArm &&
            sampleBernoulli(encoded.minPropensity / encoded.propensities[row], rejectionGenerator)) {
            bandit.recordReward(chosenArm, impressions[row].clicked);
            ++result.matchCount;
            result.clickCount += impressions[row].clicked ? 1 : 0;
            chosenArm = bandit.chooseArm();
        }
    }
    return result;
}

void setWilsonInterval(ReplayResult& result) {
    constexpr double z = 1.959964;
    const double adjustedCount = result.matchCount + z * z;
    const double center = (result.clickCount + z * z / 2) / adjustedCount;
    const double halfWidth = z / adjustedCount * std::sqrt(result.clickCount * (1 - result.getClickRate()) + z * z / 4);
    result.lowerBound = std::max(0.0, center - halfWidth);
    result.upperBound = std::min(1.0, center + halfWidth);
}

} // namespace

std::vector<ReplayResult> replayImpressions(std::span<const Impression> impressions, const BanditOptions& options) {
    const EncodedLog encoded = encodeLog(impressions);
    std::vector<ReplayResult> trials(banditPolicies.size() * options.repeatCount);
    parallelFor(trials.size(), [&](std::size_t index) {
        trials[index] =
            replayOnce(impressions, encoded, banditPolicies.at(index / options.repeatCount), options.epsilon,
                       Random(computeStableHash(std::to_string(index), options.randomSeed)));
    });
    std::vector<ReplayResult> results;
    results.push_back({.matchCount = static_cast<double>(impressions.size()),
                       .clickCount = static_cast<double>(std::ranges::count_if(impressions, &Impression::clicked))});
    for (std::size_t policyIndex = 0; policyIndex < banditPolicies.size(); ++policyIndex) {
        ReplayResult mean{.policy = banditPolicies.at(policyIndex)};
        for (const ReplayResult& trial :
             std::span(trials).subspan(policyIndex * options.repeatCount, options.repeatCount)) {
            mean.matchCount += trial.matchCount / options.repeatCount;
            mean.clickCount += trial.clickCount / options.repeatCount;
        }
        results.push_back(mean);
    }
    std::ranges::for_each(results, setWilsonInterval);
    return results;
}

} // namespace goeswith
