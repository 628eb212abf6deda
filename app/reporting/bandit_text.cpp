#include "app/reporting/bandit_text.h"

#include <utility>

namespace goeswith {

std::string getPolicyName(BanditPolicy policy) {
    switch (policy) {
    case BanditPolicy::EpsilonGreedy:
        return "Epsilon-greedy";
    case BanditPolicy::Ucb1:
        return "UCB1";
    case BanditPolicy::Thompson:
        return "Thompson sampling";
    case BanditPolicy::Exp3:
        return "Exp3";
    }
    std::unreachable();
}

std::string getReplayLabel(const ReplayResult& result) {
    return result.policy ? getPolicyName(*result.policy) : "The log itself";
}

Figure makeRegretFigure(const BanditSimulation& simulation) {
    Figure figure{.name = "regret",
                  .title = "Simulated regret: lower is better",
                  .xLabel = "Round",
                  .yLabel = "Clicks lost against the best arm"};
    for (const RegretCurve& curve : simulation.getRegretCurves()) {
        Figure::Series series{.name = getPolicyName(curve.policy)};
        for (const RegretPoint& point : curve.points) {
            series.points.push_back({.x = static_cast<double>(point.round),
                                     .y = point.mean,
                                     .low = point.lowerBound,
                                     .high = point.upperBound});
        }
        figure.series.push_back(std::move(series));
    }
    return figure;
}

} // namespace goeswith
