#include "core/evaluation/item_evaluation.h"

#include "core/util/error.h"
#include "core/util/parallel.h"

#include <map>
#include <set>

namespace goeswith {
namespace {

std::vector<CategoryQuery> getTestQueries(const CatalogSnapshot& snapshot) {
    std::vector<CategoryQuery> queries = getHeldOutQueries(snapshot, DataSplit::Test);
    if (queries.empty()) {
        throw InputError("Nothing can be scored: no test item has a complement in a category of five items or more.");
    }
    return queries;
}

QueryResult makeQueryResult(const CategoryQuery& query, const ScoredItems& list) {
    std::vector<ItemIndex> rankedItems(list.size());
    std::ranges::transform(list, rankedItems.begin(), &ScoredItem::item);
    QueryResult result{.query = query, .hitRanks = findHitRanks(rankedItems, query.relevantItems)};
    result.topItems.assign(rankedItems.begin(), rankedItems.begin() + std::min(rankedItems.size(), metricCutoff));
    return result;
}

/// Sets `labelCount` and `rarityBin` of all `results`.
void assignRarityBins(const Catalog& catalog, const CategoryGraph& categoryGraph, std::vector<QueryResult>& results) {
    const auto getSortKey = [&](const QueryResult& result) {
        return std::tuple(result.labelCount, catalog.getCategory(result.query.seedItem), result.query.target);
    };
    std::map<std::tuple<int, CategoryIndex, CategoryIndex>, int> bins;
    for (QueryResult& result : results) {
        result.labelCount =
            categoryGraph.getLabelCount(catalog.getCategory(result.query.seedItem), result.query.target);
        bins.try_emplace(getSortKey(result));
    }
    for (std::size_t index = 0; auto& [key, bin] : bins) {
        bin = static_cast<int>(index++ * rarityBinCount / bins.size());
    }
    for (QueryResult& result : results) {
        result.rarityBin = bins[getSortKey(result)];
    }
}

} // namespace

std::vector<QueryResult> evaluateWithTarget(const CatalogSnapshot& snapshot, const LabelStatistics& labelStatistics,
                                            const Recommender& recommender) {
    const std::vector<CategoryQuery> queries = getTestQueries(snapshot);
    std::vector<QueryResult> results(queries.size());
    forEachSeed(queries, [&](std::span<const CategoryQuery> seedQueries) {
        const Ranker ranker(snapshot.catalog, labelStatistics, recommender, {.item = seedQueries.front().seedItem});
        for (const CategoryQuery& query : seedQueries) {
            results[&query - queries.data()] =
                makeQueryResult(query, ranker.rankInCategory(query.target, {.count = SIZE_MAX}));
        }
    });
    assignRarityBins(snapshot.catalog, labelStatistics.categoryGraph, results);
    return results;
}

std::vector<QueryResult> evaluateWithoutTarget(const CatalogSnapshot& snapshot, const LabelStatistics& labelStatistics,
                                               const Recommender& recommender) {
    std::vector<CategoryQuery> queries;
    for (const CategoryQuery& query : getTestQueries(snapshot)) {
        if (queries.empty() || queries.back().seedItem != query.seedItem) {
            queries.push_back({.seedItem = query.seedItem, .target = noCategory});
        }
        queries.back().relevantItems.append_range(query.relevantItems);
    }
    const std::vector<bool> isScored = getScoredCategories(snapshot.catalog);
    std::vector<QueryResult> results(queries.size());
    parallelFor(queries.size(), [&](std::size_t index) {
        std::ranges::sort(queries[index].relevantItems);
        const Ranker ranker(snapshot.catalog, labelStatistics, recommender, {.item = queries[index].seedItem});
        results[index] =
            makeQueryResult(queries[index], ranker.rankAcrossCategories({.count = metricCutoff}, isScored));
    });
    return results;
}

MetricSummary summarizeResults(const Catalog& catalog, std::span<const QueryResult> results) {
    std::map<Metric, MeanAccumulator> accumulators;
    std::set<ItemIndex> recommendedItems;
    for (const QueryResult& result : results) {
        recommendedItems.insert_range(result.topItems);
        accumulators[Metric::HitRateAt1].add(result.computeHit(1));
        accumulators[Metric::HitRateAt5].add(result.computeHit(5));
        accumulators[Metric::HitRateAt10].add(result.computeHit(10));
        accumulators[Metric::NdcgAt10].add(result.computeNdcg());
        if (result.query.target == noCategory) {
            continue;
        }
        accumulators[Metric::Ndcg].add(result.computeNdcg(SIZE_MAX));
        if (result.rarityBin < rarityBinCount / 2) {
            accumulators[Metric::RareNdcgAt10].add(result.computeNdcg());
        }
        for (const ItemIndex item : result.query.relevantItems) {
            if (catalog.getSplit(item) != DataSplit::Train) {
                accumulators[Metric::ColdRecallAt10].add(
                    static_cast<double>(std::ranges::count(result.topItems, item)));
            }
        }
    }
    const std::vector<bool> isScored = getScoredCategories(catalog);
    for (CategoryIndex category = 0; category < catalog.getCategoryCount(); ++category) {
        if (isScored[category]) {
            for (const ItemIndex item : catalog.getCategoryItems(category)) {
                accumulators[Metric::CoverageAt10].add(recommendedItems.contains(item) ? 1 : 0);
            }
        }
    }
    MetricSummary summary{.queryCount = results.size()};
    for (const auto& [metric, accumulator] : accumulators) {
        summary.values[metric] = accumulator.getMean();
    }
    return summary;
}

} // namespace goeswith
