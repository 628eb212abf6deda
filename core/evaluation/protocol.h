#pragma once

#include "core/ranking/ranker.h"

#include <functional>

// Query selection and ranking metrics for the item protocol (paper, section 6.1), which holds out whole items.

namespace goeswith {

/// Smaller categories are not evaluated.
inline constexpr std::size_t minScoredCategorySize = 5;
/// The k of NDCG@k.
inline constexpr std::size_t metricCutoff = 10;

/// For each category, whether it has at least `minScoredCategorySize` items.
std::vector<bool> getScoredCategories(const Catalog& catalog);

/// The `pairs` that satisfy `isComplement` and have both items in scored categories.
ItemPairs filterScoredPairs(const Catalog& catalog, const ItemPairs& pairs);

/// The queries whose seed item is in `split`. Their relevant items are in `split` or a lower one.
std::vector<CategoryQuery> getHeldOutQueries(const CatalogSnapshot& snapshot, DataSplit split);

/// The validation queries. They are evaluated after every epoch, so about 20,000 at most are kept, by selecting evenly
/// spaced seed items.
std::vector<CategoryQuery> getValidationQueries(const CatalogSnapshot& snapshot);

/// Splits `queries` into the runs of consecutive queries with the same seed item.
std::vector<std::span<const CategoryQuery>> groupQueriesBySeed(std::span<const CategoryQuery> queries);

/// Calls `task` in parallel for each group of `groupQueriesBySeed(queries)`.
void forEachSeed(std::span<const CategoryQuery> queries,
                 const std::function<void(std::span<const CategoryQuery>)>& task);

/// The ascending 0-based ranks at which `rankedItems` has an element of the sorted `relevantItems`.
std::vector<int> findHitRanks(std::span<const ItemIndex> rankedItems, std::span<const ItemIndex> relevantItems);

/// 1 if the ascending `hitRanks` have a rank below `cutoff`, and otherwise 0. Its mean over queries is the hit rate.
double computeHitIndicator(std::span<const int> hitRanks, int cutoff);

/// The DCG@`cutoff` of a ranking that starts with all `relevantCount` relevant items.
double computeIdealDcg(std::size_t relevantCount, std::size_t cutoff);

/// NDCG@`cutoff` with binary relevance, where a hit at the 0-based rank r has the gain 1 / log2(r + 2).
double computeNdcg(std::span<const int> hitRanks, std::size_t relevantCount, std::size_t cutoff);

/// NDCG@10 of `query` when `candidates` are ranked by `scores`, which has one element for each candidate.
double computeNdcgAt10(const CategoryQuery& query, std::span<const ItemIndex> candidates,
                       std::span<const float> scores);

/// The mean NDCG@10 of `getValidationQueries`, with test items removed from the candidates.
/// Returns nullopt if there is no validation query.
std::optional<double> computeValidationNdcg(const CatalogSnapshot& snapshot, const Recommender& recommender);

} // namespace goeswith
