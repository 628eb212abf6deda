#include "app/reporting/explanation_text.h"
#include "core/data/baskets.h"
#include "core/ranking/explanation.h"
#include "core/ranking/set_completion.h"
#include "core/util/random.h"

#include <QTest>

#include <format>
#include <set>

namespace goeswith {
namespace {

/// Scores by a hash of the seed item and the candidate. Retrieval is exact.
class HashRecommender : public Recommender {
public:
    explicit HashRecommender(const Catalog& catalog) : catalog_(catalog) {}
    std::unique_ptr<SeedScorer> createScorer(const Seed& seed) const override {
        return std::make_unique<Scorer>(catalog_, seed.item);
    }

private:
    struct Scorer : SeedScorer {
        Scorer(const Catalog& items, ItemIndex item) : catalog(items), seed(item) {}
        float computeScore(ItemIndex item) const { return Random(seed * 100'000 + item).nextFloat(); }
        std::vector<float> scoreItems(CategoryIndex, std::span<const ItemIndex> candidates) const override {
            std::vector<float> scores(candidates.size());
            std::ranges::transform(candidates, scores.begin(), [&](ItemIndex item) { return computeScore(item); });
            return scores;
        }
        std::optional<std::vector<ItemIndex>> retrieveCandidates(CategoryIndex target, std::size_t count,
                                                                 SearchMode) const override {
            std::vector<ItemIndex> items(catalog.getCategoryItems(target).begin(),
                                         catalog.getCategoryItems(target).end());
            std::ranges::sort(items, std::greater{}, [&](ItemIndex item) { return computeScore(item); });
            items.resize(std::min(count, items.size()));
            return items;
        }

        const Catalog& catalog;
        ItemIndex seed;
    };

    const Catalog& catalog_;
};

Catalog makeRandomCatalog(int size) {
    Random random(5);
    std::vector<Item> items;
    items.reserve(size);
    for (int item = 0; item < size; ++item) {
        items.push_back({QString::asprintf("%04d", item).toStdString(),
                         "title " + std::to_string(random.nextIndex(size)),
                         'c' + std::to_string(item % 4),
                         "",
                         1 + random.nextIndex(100),
                         random.nextIndex(4),
                         1 + random.nextIndex(5),
                         {{"brand", random.nextBernoulli(0.5F)   ? "Acme"
                                    : random.nextBernoulli(0.5F) ? "ACME"
                                                                 : "Other"}},
                         DataSplit::Train,
                         random.nextBernoulli(0.05F) ? ItemStatus::Hidden : ItemStatus::Offered});
    }
    return Catalog(std::move(items));
}

LabelStatistics linkAllCategories(const Catalog& catalog) {
    SparseMatrix set;
    set.addRow(std::array<SparseEntry, 4>{{{0}, {1}, {2}, {3}}});
    return {catalog, derivePairsFromSets(catalog.size(), set)};
}

std::vector<ItemIndex> getItems(const ScoredItems& list) {
    std::vector<ItemIndex> items(list.size());
    std::ranges::transform(list, items.begin(), &ScoredItem::item);
    return items;
}

} // namespace

class RankerTest : public QObject {
    Q_OBJECT

    const Catalog catalog_ = makeRandomCatalog(2400);
    const LabelStatistics counts_ = linkAllCategories(catalog_);
    const HashRecommender model_{catalog_};

    Ranker makeRanker(ItemIndex seed, const RuleSet& rules) const { return {catalog_, counts_, model_, {seed}, rules}; }

private Q_SLOTS:
    void listMatchesBruteForceUnderRandomRulesAndFilters() {
        for (int round = 0; round < 150; ++round) {
            Random random(round);
            const auto seed = static_cast<ItemIndex>(4 * random.nextIndex(600));
            const auto drawOptionalBound = [&](double value) { return random.nextBernoulli(0.3F) ? value : 0; };
            RuleSet rules;
            const FilterOptions& filters =
                rules.filters = {random.nextBernoulli(0.5F), drawOptionalBound(20), drawOptionalBound(60),
                                 drawOptionalBound(0.5),     drawOptionalBound(2),  drawOptionalBound(4)};
            if (random.nextBernoulli(0.4F)) {
                rules.filters.attributes.push_back({"brand"});
            }
            const auto fullRanking = getItems(makeRanker(seed, getEmptyRuleSet()).rankInCategory(1, {SIZE_MAX}));
            const ItemIndex pinned = fullRanking[50 + random.nextIndex(100)];
            rules.applyRules(
                catalog_,
                std::vector<Rule>{{RuleScope::Item, "", catalog_[fullRanking[0]].id, RuleAction::Hide},
                                  {RuleScope::Pair, catalog_[seed].id, catalog_[fullRanking[1]].id, RuleAction::Reject},
                                  {RuleScope::Pair, catalog_[seed].id, catalog_[pinned].id, RuleAction::Pin}});
            std::vector<ItemIndex> expected(filters.inStock && catalog_[pinned].stock == 0 ? 0 : 1, pinned);
            std::ranges::copy_if(std::span(fullRanking).subspan(2), std::back_inserter(expected), [&](ItemIndex index) {
                const Item& item = catalog_[index];
                const double price = item.price.value_or(0);
                const double ratio = price / catalog_[seed].price.value_or(1);
                return index != pinned && item.status == ItemStatus::Offered && (!filters.inStock || item.stock > 0) &&
                       price >= filters.minPrice && (filters.maxPrice == 0 || price <= 60) &&
                       ratio >= filters.minRatio && (filters.maxRatio == 0 || ratio <= 2) &&
                       item.rating >= filters.minRating &&
                       (filters.attributes.empty() || (item.getAttributeValue("brand") == "Other") ==
                                                          (catalog_[seed].getAttributeValue("brand") == "Other"));
            });
            expected.resize(std::min<std::size_t>(expected.size(), 10));
            const Ranker ranker = makeRanker(seed, rules);
            QCOMPARE(getItems(ranker.rankInCategory(1, {10, SearchMode::Exact})), expected);
            QCOMPARE(getItems(ranker.rankInCategory(1, {10, SearchMode::Index})), expected);
            QCOMPARE(describeRank(ranker.explainRank(fullRanking[0], 1, {})), "A rule hides it everywhere.");
        }
    }

    void categoryRulesOrderRoundRobinAndBoostRaisesRank() {
        RuleSet rules;
        const auto baseline = getItems(makeRanker(0, rules).rankInCategory(1, {SIZE_MAX}));
        QVERIFY(describeRank(makeRanker(0, rules).explainRank(baseline[30], 1, {})).starts_with("It ranks 31 of"));
        rules.applyRules(catalog_,
                         std::vector<Rule>{{RuleScope::Categories, "c0", "c2", RuleAction::Hide},
                                           {RuleScope::Categories, "c0", "c3", RuleAction::Pin},
                                           {RuleScope::Item, "", catalog_[baseline[30]].id, RuleAction::Boost}});
        const auto list = getItems(makeRanker(0, rules).rankAcrossCategories({4, SearchMode::Index}));
        QCOMPARE(list, (std::vector{list[0], baseline[30], list[2], baseline[0]}));
        QVERIFY(list[0] % 4 == 3 && list[2] % 4 == 3);
        rules.applyRules(catalog_,
                         std::vector<Rule>{{RuleScope::Item, "", catalog_[baseline[30]].id, RuleAction::None}});
        QCOMPARE(makeRanker(0, rules).rankInCategory(1, {}).front().item, baseline[0]);
    }

    void distinctFilterRemovesNearDuplicatesAndRefillsList() {
        ImageFeatures imageFeatures{Matrix(catalog_.size(), 20)};
        for (ItemIndex item = 0; item < catalog_.size(); ++item) {
            imageFeatures.matrix.getRow(item)[item / 4 % 20] = 1;
        }
        RuleSet rules;
        for (const bool distinct : {false, true}) {
            rules.filters.distinct = distinct;
            std::set<int> imageGroups;
            for (const ScoredItem& suggestion : Ranker(catalog_, counts_, model_, {0}, rules, &imageFeatures)
                                                    .rankInCategory(1, {20, SearchMode::Index})) {
                imageGroups.insert(suggestion.item / 4 % 20);
            }
            QCOMPARE(imageGroups.size() == 20, distinct);
        }
    }

    void setCompletionRespectsBudgetLocksAndRules() {
        RuleSet rules;
        const auto complete = [&](const SetCompletionRequest& request) {
            return completeSet(catalog_, request, [&](ItemIndex item) { return makeRanker(item, rules); });
        };
        QCOMPARE(selectSlotCategories(catalog_, counts_.categoryGraph, std::array{0, 5}, 4), (std::vector{2, 3}));
        const double seedPrice = catalog_[0].price.value_or(0);
        for (const double remainingBudget : {3.0, 20.0, 100.0}) {
            double spent = 0;
            for (const ItemIndex item : complete({{0}, {1, 2, 3}, seedPrice + remainingBudget})) {
                QVERIFY(item != noItem);
                spent += catalog_[item].price.value_or(0);
            }
            QCOMPARE_LE(spent, remainingBudget);
        }
        QCOMPARE(std::ranges::count(complete({{0}, {1, 2, 3}, seedPrice + 2}), noItem), 1);
        const auto unconstrainedSet = complete({{0}, {1, 2}});
        QVERIFY(complete({{0, unconstrainedSet[0]}, {2}, 0, {unconstrainedSet[1]}}).front() != unconstrainedSet[1]);
        rules.applyRules(catalog_, std::vector<Rule>{{RuleScope::Pair, catalog_[unconstrainedSet[1]].id,
                                                      catalog_[unconstrainedSet[0]].id, RuleAction::Hide}});
        QVERIFY(complete({{0}, {1, 2}}) != unconstrainedSet);
    }

    void oversizedBasketsAndBestsellersProduceNoLabels() {
        SparseMatrix baskets;
        for (ItemIndex item = 100; item < 160; ++item) {
            baskets.addEntry(item);
        }
        baskets.endRow();
        // Item 0 occurs in all remaining baskets, so its lift is about 1.
        for (int order = 0; order < 300; ++order) {
            const ItemIndex first = 1 + 4 * (order % 20);
            baskets.addRow(std::array<SparseEntry, 3>{{{0}, {first}, {first + 1}}});
        }
        const ItemPairs pairs = derivePairsFromBaskets(catalog_, baskets);
        QCOMPARE(std::ranges::count_if(pairs, [](const ItemPair& pair) { return pair.seedItem != 0; }), 40);
        QVERIFY(std::ranges::none_of(
            pairs, [](const ItemPair& pair) { return pair.complement == 0 || pair.complement >= 100; }));

        const CatalogSnapshot snapshot{catalog_, pairs, baskets};
        Matrix vectors(catalog_.size(), 1);
        vectors.getRow(1)[0] = vectors.getRow(1001)[0] = 1;
        const PurchaseIndex purchases(snapshot);
        QCOMPARE(describeExplanation(purchases.explainItems(1, std::array{2}, {}).at(0)), "Bought together 15 times.");
        const auto explanations = purchases.explainItems(1001, std::array{2, 2002}, vectors);
        QCOMPARE(explanations[0].similarSeeds.at(0).item, 1);
        QCOMPARE(explanations[0].countSimilarSeedPurchases(), 15);
        QCOMPARE(describeExplanation(explanations[1]), "Never bought together.");
    }

    void trainingPairsAreIndependentOfHeldOutItems() {
        std::vector<Item> items = catalog_.getItems();
        items.resize(300);
        std::ranges::for_each(items, [](Item& item) { item.split = getDefaultSplit(item.id); });
        const Catalog catalog(items);
        Random random(1);
        std::array<SparseMatrix, 2> basketVariants;
        for (int order = 0; order < 1500; ++order) {
            for (ItemIndex item = 0; item < catalog.size(); ++item) {
                const bool bought = random.nextBernoulli((order % 9 + 1) * (item % 7 + 1) / 400.0F);
                for (int copy = 0; bought && copy < (catalog[item].split == DataSplit::Train ? 2 : 1); ++copy) {
                    basketVariants.at(copy).addEntry(item);
                }
            }
            std::ranges::for_each(basketVariants, &SparseMatrix::endRow);
        }
        const ItemPairs training =
            filterPairsUpTo(catalog, derivePairsFromBaskets(catalog, basketVariants[0]), DataSplit::Train);
        const auto getWeightedKey = [](const ItemPair& pair) { return std::pair(getPairKey(pair), pair.weight); };
        QVERIFY(training.size() > 1000);
        QVERIFY(std::ranges::equal(training, derivePairsFromBaskets(catalog, basketVariants[1]), {}, getWeightedKey,
                                   getWeightedKey));
    }
};

} // namespace goeswith

QTEST_APPLESS_MAIN(goeswith::RankerTest)
#include "ranker_test.moc"
