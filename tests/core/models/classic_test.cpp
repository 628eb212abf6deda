#include "core/models/classic/als.h"
#include "core/models/classic/association_rules.h"
#include "core/util/random.h"
#include "tests/support/test_environment.h"

#include <QTest>

#include <cmath>
#include <numeric>

namespace goeswith {

class ClassicTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void oversizedFactorizationFailsBeforeAllocating() {
        QVERIFY(captureError([] { factorize({.columnCount = std::size_t{1} << 40U}); }).contains("GB of memory"));
    }

    void minedRulesMatchBruteForce() {
        constexpr int itemCount = 8;
        std::vector<Item> items;
        items.reserve(itemCount);
        for (int item = 0; item < itemCount; ++item) {
            items.push_back({.id = std::to_string(item), .price = item});
        }
        const Catalog catalog(items);
        Random random(2);
        SparseMatrix baskets;
        std::array<int, 1U << itemCount> counts{};
        for (int basket = 0; basket < 200; ++basket) {
            const auto members = static_cast<unsigned>(random.nextIndex(256) & (random.nextIndex(256) | 7U));
            for (int item = 0; item < itemCount; ++item) {
                if ((members >> item & 1U) != 0) {
                    baskets.addEntry(item);
                }
            }
            baskets.endRow();
            for (unsigned subset = 0; subset < counts.size(); ++subset) {
                counts.at(subset) += (members & subset) == subset ? 1 : 0;
            }
        }
        std::map<std::pair<unsigned, int>, int> expected;
        for (unsigned set = 0; set < counts.size(); ++set) {
            for (int consequentItem = 0; consequentItem < itemCount; ++consequentItem) {
                const unsigned antecedentMask = set ^ (1U << consequentItem);
                if (antecedentMask < set && antecedentMask > 0 && counts.at(set) >= 3 &&
                    2 * counts.at(set) >= counts.at(antecedentMask)) {
                    expected[{antecedentMask, consequentItem}] = counts.at(set);
                }
            }
        }
        std::map<std::pair<unsigned, int>, int> actual;
        for (const AssociationRule& rule : mineAssociationRules(catalog, baskets, {0.015, 0.5})) {
            const unsigned antecedentMask = std::accumulate(rule.antecedent.begin(), rule.antecedent.end(), 0U,
                                                            [](unsigned set, int item) { return set | 1U << item; });
            actual[{antecedentMask, rule.consequent}] = rule.basketCount;
            QCOMPARE(rule.lift,
                     200.0 * rule.basketCount / counts.at(antecedentMask) / counts.at(1U << rule.consequent));
        }
        QCOMPARE(actual, expected);
        const auto cheaper = mineAssociationRules(catalog, baskets, {0.015, 0.1, 2, RuleDirection::Price});
        QCOMPARE(cheaper.size(), 28);
        QVERIFY(std::ranges::all_of(
            cheaper, [](const AssociationRule& rule) { return rule.consequent < rule.antecedent.at(0); }));
    }

    void alsRecoversLowRankMatrixAndStopsAtTolerance() {
        const auto computeExpectedValue = [](int row, int column) {
            return std::sin(row) * std::cos(column) + std::cos(2 * row) * std::sin(3 * column) + (row % 3) * 0.5 +
                   (column % 2);
        };
        Random random(1);
        AlsProblem problem{.columnCount = 80,
                           .hasBiases = true,
                           .factorCount = 2,
                           .penalty = 0.05F,
                           .maxIterations = 200,
                           .tolerance = 3e-3F};
        for (int row = 0; row < 100; ++row) {
            for (int column = 0; column < 80; ++column) {
                if (random.nextBernoulli(0.4F)) {
                    problem.rows.addEntry(column, static_cast<float>(computeExpectedValue(row, column)));
                }
            }
            problem.rows.endRow();
        }
        const Factorization factors = factorize(problem);
        QCOMPARE_LT(factors.iterationCount, 100);
        for (int cell = 0; cell < 8000; ++cell) {
            QCOMPARE_LT(std::abs(dot(factors.rowFactors.getRow(cell / 80), factors.columnFactors.getRow(cell % 80)) -
                                 computeExpectedValue(cell / 80, cell % 80)),
                        0.05);
        }
        problem.rows.getEntries()[0].value = 3e38F;
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, factorize(problem));
    }
};

} // namespace goeswith

QTEST_APPLESS_MAIN(goeswith::ClassicTest)
#include "classic_test.moc"
