#pragma once

#include "core/evaluation/item_evaluation.h"
#include "core/evaluation/statistics.h"
#include "core/report/report.h"

// The tables and figures that compare models. All variants of one call must have results for the same queries.

namespace goeswith {

/// The test results of one training configuration, repeated with one or more random seeds.
struct VariantResults {
    std::string label;
    /// Indexed by random seed, then by query.
    std::vector<std::vector<QueryResult>> resultsBySeed;

    /// The NDCG@10 of one query, averaged over the random seeds.
    double computeMeanNdcg(std::size_t queryIndex) const;
    /// The mean NDCG@10 of the queries that satisfy `predicate`, or of all if it is empty, resampled by seed item.
    ConfidenceInterval computeInterval(const std::function<bool(const QueryResult&)>& predicate = {}) const;
};

/// The dataset statistics (paper, Table 1).
ReportTable buildDatasetTable(const CatalogSnapshot& snapshot);

/// The metrics of each variant (paper, Tables 2 to 4), with its relative change in NDCG@10 from the first variant and
/// the Holm-corrected p-value of that change. The caller sets the table's name and title.
ReportTable buildAccuracyTable(const Catalog& catalog, std::span<const VariantResults> variants);

/// NDCG@10 by `QueryResult::rarityBin` (paper, Figure 2).
Figure buildRarityFigure(std::span<const VariantResults> variants);

/// The y values of `figure`, with one row for each series.
ReportTable buildFigureTable(const Figure& figure);

/// The queries that have one seed category and one target category.
struct CategoryPair {
    CategoryIndex source = noCategory;
    CategoryIndex target = noCategory;
    std::vector<std::size_t> queryIndices;
};

/// In descending order of query count.
std::vector<CategoryPair> groupByCategoryPair(const Catalog& catalog, const VariantResults& variant);

/// The NDCG@10 of each variant, with one row for each element of `groupByCategoryPair`.
ReportTable buildCategoryPairTable(const Catalog& catalog, std::span<const VariantResults> variants);

/// The NDCG@10 of each variant, with one row for each query.
ReportTable buildPerQueryTable(const Catalog& catalog, std::span<const VariantResults> variants);

/// The `queryIndices` on which `variant` has a higher NDCG@10 than `baseline`, in descending order of the difference.
std::vector<std::size_t> findLargestWins(const VariantResults& variant, const VariantResults& baseline,
                                         std::vector<std::size_t> queryIndices);

} // namespace goeswith
