#pragma once

#include "core/models/bandits/bandit.h"

namespace goeswith {

/// The cumulative expected regret after `round` rounds, summarized over the repetitions.
struct RegretPoint {
    std::size_t round = 0;
    double mean = 0;
    /// The 5th and the 95th percentile.
    double lowerBound = 0;
    double upperBound = 0;
};

struct RegretCurve {
    BanditPolicy policy = BanditPolicy::EpsilonGreedy;
    /// Round 0, then one point for each call of `BanditSimulation::advance`.
    std::vector<RegretPoint> points;
};

/// Runs every policy on arms with known reward rates, in steps, so that a caller can plot partial results.
class BanditSimulation {
public:
    /// Throws InputError unless `rewardRates` has at least two elements, each from 0 to 1.
    BanditSimulation(std::vector<double> rewardRates, const BanditOptions& options);

    bool isFinished() const { return completedRoundCount_ == options_.roundCount; }
    /// Simulates the next fiftieth of the rounds, and appends one point to each curve.
    void advance();
    /// One curve for each of `banditPolicies`, in that order.
    const std::vector<RegretCurve>& getRegretCurves() const { return curves_; }

private:
    /// One repetition of one policy.
    struct Trial {
        Bandit bandit;
        std::mt19937_64 rewardGenerator;
        double regret = 0;
    };

    std::vector<double> rewardRates_;
    BanditOptions options_;
    /// `BanditOptions::repeatCount` consecutive trials for each policy.
    std::vector<Trial> trials_;
    std::size_t completedRoundCount_ = 0;
    std::vector<RegretCurve> curves_;
};

} // namespace goeswith
