#pragma once

#include <array>
#include <cstdint>
#include <random>
#include <vector>

namespace goeswith {

enum class BanditPolicy { EpsilonGreedy, Ucb1, Thompson, Exp3 };

inline constexpr std::array banditPolicies{BanditPolicy::EpsilonGreedy, BanditPolicy::Ucb1, BanditPolicy::Thompson,
                                           BanditPolicy::Exp3};

/// The options of a simulation or a replay.
struct BanditOptions {
    /// The number of rounds in a simulation. A replay ignores it.
    std::size_t roundCount = 10'000;
    /// The number of independent repetitions for each policy.
    std::size_t repeatCount = 20;
    /// The exploration probability of `BanditPolicy::EpsilonGreedy`.
    double epsilon = 0.1;
    std::uint64_t randomSeed = 1;
};

/// A multi-armed bandit agent for Bernoulli rewards.
class Bandit {
public:
    /// `horizon` is the expected number of rounds, from which Exp3 derives its exploration rate. Only
    /// `BanditPolicy::EpsilonGreedy` reads `epsilon`.
    Bandit(BanditPolicy policy, std::size_t armCount, std::size_t horizon, double epsilon, std::uint64_t randomSeed);

    std::size_t chooseArm();
    /// `arm` must be the result of the last call of `chooseArm`.
    void recordReward(std::size_t arm, bool isRewarded);

private:
    /// The value that the policy maximizes: a posterior sample, an upper confidence bound or the mean reward.
    double computeArmScore(std::size_t arm);
    std::size_t sampleExp3Arm();

    BanditPolicy policy_;
    double epsilon_;
    /// Exp3's γ.
    double explorationRate_;
    std::mt19937_64 generator_;
    std::vector<double> pullCounts_;
    std::vector<double> rewardSums_;
    /// Exp3's importance-weighted estimate of each arm's cumulative reward.
    std::vector<double> rewardEstimates_;
    /// The distribution from which Exp3 sampled the last arm.
    std::vector<double> armProbabilities_;
    double roundCount_ = 0;
};

/// Returns true with the given `probability`.
bool sampleBernoulli(double probability, std::mt19937_64& generator);

} // namespace goeswith
