#include "core/models/bandits/bandit_simulation.h"

#include "core/util/error.h"
#include "core/util/parallel.h"
#include "core/util/random.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <span>
#include <string>

namespace goeswith {

BanditSimulation::BanditSimulation(std::vector<double> rewardRates, const BanditOptions& options)
    : rewardRates_(std::move(rewardRates)), options_(options) {
    const auto isInvalidRate = [](double rate) { return !std::isfinite(rate) || rate < 0 || rate > 1; };
    if (rewardRates_.size() < 2 || std::ranges::any_of(rewardRates_, isInvalidRate)) {
        throw InputError("A simulation needs two or more arms, each with a rate from 0 to 1.");
    }
    for (const BanditPolicy policy : banditPolicies) {
        curves_.push_back({.policy = policy, .points = {RegretPoint()}});
        for (std::size_t repeat = 0; repeat < options.repeatCount; ++repeat) {
            Random seedGenerator(computeStableHash(std::to_string(trials_.size()), options.randomSeed));
            const std::uint64_t banditSeed = seedGenerator.nextUint64();
            const std::uint64_t rewardSeed = seedGenerator.nextUint64();
            trials_.push_back(
                {.bandit = Bandit(policy, rewardRates_.size(), options.roundCount, options.epsilon, banditSeed),
                 .rewardGenerator = std::mt19937_64(rewardSeed)});
        }
    }
}

void BanditSimulation::advance() {
    constexpr std::size_t stepCount = 50;
    const std::size_t roundCount =
        std::min(options_.roundCount - completedRoundCount_, (options_.roundCount + stepCount - 1) / stepCount);
    const double maxRate = std::ranges::max(rewardRates_);
    parallelFor(trials_.size(), [&](std::size_t index) {
        Trial& trial = trials_[index];
        for (std::size_t round = 0; round < roundCount; ++round) {
            const std::size_t arm = trial.bandit.chooseArm();
            trial.bandit.recordReward(arm, sampleBernoulli(rewardRates_[arm], trial.rewardGenerator));
            trial.regret += maxRate - rewardRates_[arm];
        }
    });
    completedRoundCount_ += roundCount;
    for (std::size_t policyIndex = 0; policyIndex < curves_.size(); ++policyIndex) {
        std::vector<double> regrets(options_.repeatCount);
        std::ranges::transform(std::span(trials_).subspan(policyIndex * options_.repeatCount, options_.repeatCount),
                               regrets.begin(), &Trial::regret);
        std::ranges::sort(regrets);
        const std::size_t tailSize = regrets.size() / 20;
        curves_[policyIndex].points.push_back(
            {.round = completedRoundCount_,
             .mean = std::accumulate(regrets.begin(), regrets.end(), 0.0) / regrets.size(),
             .lowerBound = regrets[tailSize],
             .upperBound = regrets[regrets.size() - 1 - tailSize]});
    }
}

} // namespace goeswith
