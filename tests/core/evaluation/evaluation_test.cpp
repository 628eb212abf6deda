#include "core/evaluation/item_evaluation.h"
#include "core/evaluation/statistics.h"
#include "core/util/random.h"

#include <QTest>

#include <format>
#include <ranges>

namespace goeswith {
namespace {

/// Scores every item 0, so that lists are ordered by id.
class ConstantRecommender : public Recommender {
    struct Scorer : SeedScorer {
        std::vector<float> scoreItems(CategoryIndex, std::span<const ItemIndex> candidates) const override {
            return std::vector<float>(candidates.size());
        }
    };

    std::unique_ptr<SeedScorer> createScorer(const Seed&) const override { return std::make_unique<Scorer>(); }
};

/// Items 0 to 11 are in A, 12 to 23 in B, 24 to 35 in C, and 36 and 37 in D. Item 0 is a test item.
CatalogSnapshot makeSnapshot(ItemPairs pairs) {
    std::vector<Item> items(38);
    for (int index = 0; index < 38; ++index) {
        items[index] = {.id = std::format("{:02}", index),
                        .category = std::string(1, static_cast<char>('A' + index / 12)),
                        .split = index == 0   ? DataSplit::Test
                                 : index == 1 ? DataSplit::Validation
                                              : DataSplit::Train};
    }
    return {Catalog(items), std::move(pairs)};
}

QList<int> getItems(const ScoredItems& list) {
    return list | std::views::transform(&ScoredItem::item) | std::ranges::to<QList<int>>();
}

/// Returns the metric differences of two runs on 150 seed items. One seed item's queries are perfectly correlated,
/// which a test that treats queries as independent would ignore.
std::vector<SampleCluster> makeDifferences(Random& random, double meanDifference) {
    std::vector<SampleCluster> clusters(150);
    for (SampleCluster& cluster : clusters) {
        cluster.count = 1.0 + random.nextIndex(8);
        cluster.sum = cluster.count * (meanDifference + random.nextFloatInRange(-0.3F, 0.3F));
    }
    return clusters;
}

} // namespace

class EvaluationTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void metricsMatchWorkedExample() {
        // Pairs into the seed item's own category or into the small category D produce no query.
        const CatalogSnapshot snapshot = makeSnapshot({{0, 2}, {0, 13}, {0, 23}, {0, 24}, {0, 36}});
        const auto results = evaluateWithTarget(snapshot, {snapshot.catalog, {}}, ConstantRecommender());
        const Json summary = summarizeResults(snapshot.catalog, results);
        const double ideal = 1 + 1 / std::log2(3);
        QCOMPARE(summary.value("queries", 0), 2);
        QCOMPARE(summary.value("hr@1", 0.0), 0.5);
        QCOMPARE(summary.value("hr@5", 0.0), 1.0);
        QCOMPARE(summary.value("ndcg@10", 0.0), (1 / std::log2(3) / ideal + 1) / 2);
        QCOMPARE(summary.value("ndcg", 0.0), ((1 / std::log2(3) + 1 / std::log2(13)) / ideal + 1) / 2);
        QCOMPARE(summary.value("coverage@10", 0.0), 20.0 / 36);
    }

    void validationQueriesExcludeTestItems() {
        CatalogSnapshot snapshot = makeSnapshot({{1, 12}, {1, 13}});
        std::vector<Item> items = snapshot.catalog.getItems();
        items[13].split = DataSplit::Test;
        snapshot.catalog = Catalog(items);
        QVERIFY(getValidationQueries(snapshot).at(0).relevantItems == std::vector{12});
    }

    void categoriesAlternateWithoutTarget() {
        const CatalogSnapshot snapshot = makeSnapshot({{2, 12}, {2, 24}, {3, 25}});
        const LabelStatistics counts(snapshot.catalog, snapshot.pairs);
        const ConstantRecommender model;
        const Ranker ranker(snapshot.catalog, counts, model, {0});
        QCOMPARE(getItems(ranker.rankAcrossCategories({5})), QList({24, 12, 25, 13, 26}));
        QCOMPARE(getItems(ranker.rankInCategory(0, {2})), QList({1, 2}));
    }

    void pairedTestHasPowerAndNominalErrorRate() {
        Random random(5);
        int truePositiveCount = 0;
        int falsePositiveCount = 0;
        int coveredCount = 0;
        for (int trial = 0; trial < 200; ++trial) {
            const std::vector<SampleCluster> shiftedDifferences = makeDifferences(random, 0.06);
            truePositiveCount += computePermutationPValue(shiftedDifferences) < 0.05 ? 1 : 0;
            falsePositiveCount += computePermutationPValue(makeDifferences(random, 0)) < 0.05 ? 1 : 0;
            const ConfidenceInterval interval = computeBootstrapInterval(shiftedDifferences);
            coveredCount += interval.low < 0.06 && 0.06 < interval.high ? 1 : 0;
        }
        QVERIFY(truePositiveCount > 180);
        QVERIFY(falsePositiveCount <= 18);
        QVERIFY(coveredCount >= 180 && coveredCount < 200);
        QVERIFY(applyHolmCorrection({0.25, 0.0625, 0.1875}) == std::vector({0.375, 0.1875, 0.375}));
    }
};

} // namespace goeswith

QTEST_APPLESS_MAIN(goeswith::EvaluationTest)
#include "evaluation_test.moc"
