#include "core/evaluation/protocol.h"

#include "core/math/top_k.h"
#include "core/util/parallel.h"

#include <cmath>
#include <numeric>
#include <utility>

namespace goeswith {

std::vector<bool> getScoredCategories(const Catalog& catalog) {
    std::vector<bool> isScored(catalog.getCategoryCount());
    for (CategoryIndex category = 0; category < catalog.getCategoryCount(); ++category) {
        isScored[category] = catalog.getCategoryItems(category).size() >= minScoredCategorySize;
    }
    return isScored;
}

ItemPairs filterScoredPairs(const Catalog& catalog, const ItemPairs& pairs) {
    const std::vector<bool> isScored = getScoredCategories(catalog);
    ItemPairs scoredPairs;
    std::ranges::copy_if(pairs, std::back_inserter(scoredPairs), [&](const ItemPair& pair) {
        return isComplement(catalog, pair) && isScored[catalog.getCategory(pair.seedItem)] &&
               isScored[catalog.getCategory(pair.complement)];
    });
    return scoredPairs;
}

std::vector<CategoryQuery> getHeldOutQueries(const CatalogSnapshot& snapshot, DataSplit split) {
    const Catalog& catalog = snapshot.catalog;
    ItemPairs pairs;
    std::ranges::copy_if(snapshot.pairs, std::back_inserter(pairs), [&](const ItemPair& pair) {
        return catalog.getSplit(pair.seedItem) == split && catalog.getSplit(pair.complement) <= split;
    });
    return groupIntoQueries(catalog, filterScoredPairs(catalog, pairs));
}

std::vector<CategoryQuery> getValidationQueries(const CatalogSnapshot& snapshot) {
    constexpr std::size_t maxQueryCount = 20'000;
    std::vector<CategoryQuery> queries = getHeldOutQueries(snapshot, DataSplit::Validation);
    const std::size_t stride = 1 + queries.size() / maxQueryCount;
    std::size_t seedCount = 0;
    ItemIndex previousSeed = noItem;
    std::vector<CategoryQuery> sample;
    for (CategoryQuery& query : queries) {
        seedCount += std::exchange(previousSeed, query.seedItem) != query.seedItem ? 1 : 0;
        if (seedCount % stride == 0) {
            sample.push_back(std::move(query));
        }
    }
    return sample;
}

std::vector<std::span<const CategoryQuery>> groupQueriesBySeed(std::span<const CategoryQuery> queries) {
    std::vector<std::span<const CategoryQuery>> groups;
    while (!queries.empty()) {
        const auto end = std::ranges::find_if(
            queries, [&](const CategoryQuery& query) { return query.seedItem != queries[0].seedItem; });
        queries = queries.subspan(groups.emplace_back(queries.begin(), end).size());
    }
    return groups;
}

void forEachSeed(std::span<const CategoryQuery> queries,
                 const std::function<void(std::span<const CategoryQuery>)>& task) {
    const auto groups = groupQueriesBySeed(queries);
    parallelFor(groups.size(), [&](std::size_t group) { task(groups[group]); });
}

std::vector<int> findHitRanks(std::span<const ItemIndex> rankedItems, std::span<const ItemIndex> relevantItems) {
    std::vector<int> hitRanks;
    for (int rank = 0; rank < std::ssize(rankedItems); ++rank) {
        if (std::ranges::binary_search(relevantItems, rankedItems[rank])) {
            hitRanks.push_back(rank);
        }
    }
    return hitRanks;
}

double computeHitIndicator(std::span<const int> hitRanks, int cutoff) {
    return !hitRanks.empty() && hitRanks.front() < cutoff ? 1 : 0;
}

double computeIdealDcg(std::size_t relevantCount, std::size_t cutoff) {
    double gain = 0;
    for (std::size_t rank = 0; rank < std::min(relevantCount, cutoff); ++rank) {
        gain += 1 / std::log2(rank + 2.0);
    }
    return gain;
}

double computeNdcg(std::span<const int> hitRanks, std::size_t relevantCount, std::size_t cutoff) {
    double gain = 0;
    for (const int rank : hitRanks) {
        gain += static_cast<std::size_t>(rank) < cutoff ? 1 / std::log2(rank + 2.0) : 0;
    }
    return gain / computeIdealDcg(relevantCount, cutoff);
}

double computeNdcgAt10(const CategoryQuery& query, std::span<const ItemIndex> candidates,
                       std::span<const float> scores) {
    std::vector<ItemIndex> topItems = findTopKIndices(scores, metricCutoff);
    std::ranges::transform(topItems, topItems.begin(), [&](int index) { return candidates[index]; });
    return computeNdcg(findHitRanks(topItems, query.relevantItems), query.relevantItems.size(), metricCutoff);
}

std::optional<double> computeValidationNdcg(const CatalogSnapshot& snapshot, const Recommender& recommender) {
    const std::vector<CategoryQuery> queries = getValidationQueries(snapshot);
    if (queries.empty()) {
        return std::nullopt;
    }
    std::vector<double> ndcgByQuery(queries.size());
    forEachSeed(queries, [&](std::span<const CategoryQuery> seedQueries) {
        const auto scorer = recommender.createScorer({.item = seedQueries.front().seedItem});
        for (const CategoryQuery& query : seedQueries) {
            const auto candidates = snapshot.catalog.getCategoryItemsUpTo(query.target, DataSplit::Validation);
            ndcgByQuery[&query - queries.data()] =
                computeNdcgAt10(query, candidates, scorer->scoreItems(query.target, candidates));
        }
    });
    return std::accumulate(ndcgByQuery.begin(), ndcgByQuery.end(), 0.0) / ndcgByQuery.size();
}

} // namespace goeswith
