#include "core/models/bandits/bandit_simulation.h"
#include "core/models/bandits/replay.h"
#include "core/util/random.h"

#include <QTest>

#include <cmath>
#include <ranges>

namespace goeswith {
namespace {

/// Returns the mean regret of each policy after `rounds` rounds.
std::vector<double> simulateRegrets(std::size_t rounds, std::vector<double> rates) {
    BanditSimulation simulation(std::move(rates), {rounds, 40});
    while (!simulation.isFinished()) {
        simulation.advance();
    }
    return simulation.getRegretCurves() |
           std::views::transform([](const RegretCurve& curve) { return curve.points.back().mean; }) |
           std::ranges::to<std::vector<double>>();
}

} // namespace

class BanditsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void regretMatchesTheoreticalBounds() {
        const std::vector<double> rates{0.2, 0.4, 0.7};
        const auto early = simulateRegrets(2000, rates);
        const auto late = simulateRegrets(32'000, rates);
        // Epsilon-greedy: linear, with a slope of epsilon times the mean gap.
        QCOMPARE_LT(std::abs((late[0] - early[0]) / 30'000 / (0.1 * 0.8 / 3) - 1), 0.05);
        // Logarithmic: UCB1 below the bound of Auer et al., and Thompson sampling near the Lai-Robbins bound.
        QVERIFY(late[1] > 1.2 * early[1] && late[1] < 2.2 * early[1] &&
                late[1] < 8 * std::log(32'000) * (1 / 0.5 + 1 / 0.3));
        QCOMPARE_LT(late[2], 1.2 * std::log(32'000) * (0.5 / 0.534 + 0.3 / 0.192));
        // Exp3: proportional to the square root of the round count, and below its upper bound.
        QVERIFY(late[3] > 3.3 * early[3] && late[3] < 4.8 * early[3]);
        QCOMPARE_LT(late[3], 2.63 * std::sqrt(32'000 * 3 * std::log(3)));
    }

    void replayIsUnbiasedUnderSkewedLoggingPolicy() {
        Random random(4);
        std::vector<Impression> log;
        for (int row = 0; row < 100'000; ++row) {
            const bool common = random.nextBernoulli(0.9F);
            log.push_back({common ? "a" : "b", random.nextBernoulli(common ? 0.1F : 0.5F), common ? 0.9 : 0.1});
        }
        const auto replays = replayImpressions(log, {.repeatCount = 3, .epsilon = 1});
        QCOMPARE_LT(std::abs(replays[0].getClickRate() - 0.14), 0.005);
        // With epsilon = 1, epsilon-greedy is the uniform policy.
        QVERIFY(replays[1].lowerBound < 0.3 && replays[1].upperBound > 0.3 &&
                replays[1].upperBound - replays[1].lowerBound < 0.03);
        QCOMPARE_GT(replays[3].getClickRate(), 0.48);
    }
};

} // namespace goeswith

QTEST_APPLESS_MAIN(goeswith::BanditsTest)
#include "bandits_test.moc"
