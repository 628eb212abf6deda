#include "core/models/bandits/bandit.h"

#include "core/util/random.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <tuple>

namespace goeswith {

Bandit::Bandit(BanditPolicy policy, std::size_t armCount, std::size_t horizon, double epsilon, std::uint64_t randomSeed)
    : policy_(policy), epsilon_(epsilon),
      explorationRate_(std::min(1.0, std::sqrt(armCount * std::log(armCount) / ((std::numbers::e - 1) * horizon)))),
      generator_(Random(randomSeed).nextUint64()), pullCounts_(armCount), rewardSums_(armCount),
      rewardEstimates_(armCount), armProbabilities_(armCount) {}

double Bandit::computeArmScore(std::size_t arm) {
    if (policy_ == BanditPolicy::Thompson) {
        // X / (X + Y) has distribution Beta(a, b) if X has Gamma(a) and Y has Gamma(b).
        const double successSample = std::gamma_distribution<>(1 + rewardSums_[arm])(generator_);
        const double failureSample = std::gamma_distribution<>(1 + pullCounts_[arm] - rewardSums_[arm])(generator_);
        return successSample / (successSample + failureSample);
    }
    if (pullCounts_[arm] == 0) {
        return INFINITY;
    }
    const double meanReward = rewardSums_[arm] / pullCounts_[arm];
    if (policy_ == BanditPolicy::Ucb1) {
        return meanReward + std::sqrt(2 * std::log(roundCount_) / pullCounts_[arm]);
    }
    return meanReward;
}

std::size_t Bandit::sampleExp3Arm() {
    const std::size_t armCount = pullCounts_.size();
    const double maxEstimate = std::ranges::max(rewardEstimates_);
    std::ranges::transform(rewardEstimates_, armProbabilities_.begin(), [&](double estimate) {
        return std::exp(explorationRate_ * (estimate - maxEstimate) / armCount);
    });
    const double weightSum = std::accumulate(armProbabilities_.begin(), armProbabilities_.end(), 0.0);
    std::ranges::transform(armProbabilities_, armProbabilities_.begin(), [&](double weight) {
        return (1 - explorationRate_) * weight / weightSum + explorationRate_ / armCount;
    });
    return std::discrete_distribution<std::size_t>(armProbabilities_.begin(), armProbabilities_.end())(generator_);
}

std::size_t Bandit::chooseArm() {
    if (policy_ == BanditPolicy::Exp3) {
        return sampleExp3Arm();
    }
    const std::size_t armCount = pullCounts_.size();
    if (policy_ == BanditPolicy::EpsilonGreedy && sampleBernoulli(epsilon_, generator_)) {
        return generator_() % armCount;
    }
    // Maximizes (score, random key, arm). The random key keeps the order of the arms from biasing ties.
    std::tuple<double, std::uint64_t, std::size_t> best{-1, 0, 0};
    for (std::size_t arm = 0; arm < armCount; ++arm) {
        best = std::max(best, {computeArmScore(arm), generator_(), arm});
    }
    return std::get<2>(best);
}

void Bandit::recordReward(std::size_t arm, bool isRewarded) {
    ++roundCount_;
    ++pullCounts_[arm];
    if (!isRewarded) {
        return;
    }
    ++rewardSums_[arm];
    if (policy_ == BanditPolicy::Exp3) {
        rewardEstimates_[arm] += 1 / armProbabilities_[arm];
    }
}

bool sampleBernoulli(double probability, std::mt19937_64& generator) {
    return std::generate_canonical<double, 53>(generator) < probability;
}

} // namespace goeswith
