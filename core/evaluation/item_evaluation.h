#pragma once

#include "core/evaluation/metrics.h"
#include "core/evaluation/protocol.h"

// The evaluation of complement recommendations for the seed items of the test split (paper, section 6).

namespace goeswith {

/// The number of equally sized bins of category pairs, by label count (paper, section 6.2.2).
inline constexpr int rarityBinCount = 10;

/// The ranking for one test query.
struct QueryResult {
    CategoryQuery query;
    /// The first `metricCutoff` items of the ranking.
    std::vector<ItemIndex> topItems;
    /// The ascending 0-based ranks of the relevant items. Without a target category, only ranks below `metricCutoff`.
    std::vector<int> hitRanks;
    /// The number of training labels from the seed's category to the target category.
    int labelCount = 0;
    /// In [0, `rarityBinCount`); bin 0 has the category pairs with the fewest labels.
    int rarityBin = 0;

    double computeHit(int cutoff) const { return computeHitIndicator(hitRanks, cutoff); }
    double computeNdcg(std::size_t cutoff = metricCutoff) const {
        return goeswith::computeNdcg(hitRanks, query.relevantItems.size(), cutoff);
    }
};

/// Ranks the whole target category of every test query by exact search (paper, Table 2). `labelStatistics` must be
/// those of the training split. Throws InputError if there is no test query.
std::vector<QueryResult> evaluateWithTarget(const CatalogSnapshot& snapshot, const LabelStatistics& labelStatistics,
                                            const Recommender& recommender);

/// Like `evaluateWithTarget`, but ranks across categories, with one query for each test seed (paper, Table 3).
std::vector<QueryResult> evaluateWithoutTarget(const CatalogSnapshot& snapshot, const LabelStatistics& labelStatistics,
                                               const Recommender& recommender);

/// Averages the item protocol's metrics over `results`.
MetricSummary summarizeResults(const Catalog& catalog, std::span<const QueryResult> results);

} // namespace goeswith
