#include "core/report/comparison.h"

#include <cmath>
#include <format>
#include <map>
#include <numeric>
#include <set>
#include <utility>

namespace goeswith {
namespace {

using ResultPredicate = std::function<bool(const QueryResult&)>;

struct MetricColumn {
    Metric metric;
    const char* heading;
};

/// One cluster for each seed item, with the sum of `getValue(queryIndex)` over its queries that satisfy `predicate`.
std::vector<SampleCluster> buildClusters(const VariantResults& variant,
                                         const std::function<double(std::size_t)>& getValue,
                                         const ResultPredicate& predicate = {}) {
    std::vector<SampleCluster> clusters;
    ItemIndex previousSeed = noItem;
    for (std::size_t queryIndex = 0; queryIndex < variant.resultsBySeed.front().size(); ++queryIndex) {
        const QueryResult& result = variant.resultsBySeed.front()[queryIndex];
        if (!predicate || predicate(result)) {
            if (std::exchange(previousSeed, result.query.seedItem) != result.query.seedItem) {
                clusters.emplace_back();
            }
            clusters.back().sum += getValue(queryIndex);
            ++clusters.back().count;
        }
    }
    return clusters;
}

std::string formatMetric(double value) {
    return std::format("{:.3f}", value);
}

double computeMeanMetric(const std::vector<MetricSummary>& summaries, Metric metric) {
    double sum = 0;
    for (const MetricSummary& summary : summaries) {
        sum += summary.findValue(metric).value_or(0);
    }
    return sum / summaries.size();
}

/// The sample standard deviation of NDCG@10 over at least two `summaries`.
double computeNdcgDeviation(const std::vector<MetricSummary>& summaries) {
    const double mean = computeMeanMetric(summaries, Metric::NdcgAt10);
    double sumOfSquares = 0;
    for (const MetricSummary& summary : summaries) {
        sumOfSquares += std::pow(summary.findValue(Metric::NdcgAt10).value_or(0) - mean, 2);
    }
    return std::sqrt(sumOfSquares / (summaries.size() - 1));
}

/// The Holm-corrected p-value of each variant after the first, against the first.
std::vector<double> computeVariantPValues(std::span<const VariantResults> variants) {
    std::vector<double> pValues;
    for (const VariantResults& variant : variants.subspan(1)) {
        pValues.push_back(computePermutationPValue(buildClusters(variant, [&](std::size_t queryIndex) {
            return variant.computeMeanNdcg(queryIndex) - variants.front().computeMeanNdcg(queryIndex);
        })));
    }
    return applyHolmCorrection(std::move(pValues));
}

std::vector<MetricColumn> getMetricColumns(bool hasTargetCategory) {
    std::vector<MetricColumn> columns{{Metric::HitRateAt1, "HR@1"},
                                      {Metric::HitRateAt5, "HR@5"},
                                      {Metric::HitRateAt10, "HR@10"},
                                      {Metric::CoverageAt10, "Coverage@10"}};
    if (hasTargetCategory) {
        columns.insert(
            columns.end(),
            {{Metric::Ndcg, "NDCG"}, {Metric::RareNdcgAt10, "Rare pairs"}, {Metric::ColdRecallAt10, "Cold items"}});
    }
    return columns;
}

} // namespace

double VariantResults::computeMeanNdcg(std::size_t queryIndex) const {
    double sum = 0;
    for (const auto& results : resultsBySeed) {
        sum += results[queryIndex].computeNdcg();
    }
    return sum / resultsBySeed.size();
}

ConfidenceInterval VariantResults::computeInterval(const ResultPredicate& predicate) const {
    return computeBootstrapInterval(
        buildClusters(*this, [&](std::size_t queryIndex) { return computeMeanNdcg(queryIndex); }, predicate));
}

ReportTable buildDatasetTable(const CatalogSnapshot& snapshot) {
    ReportTable table{.name = "table-1",
                      .title = "Table 1: the data set",
                      .note = "Categories under five items and pairs within one category are left out.",
                      .header = {"Statistic", "Value"}};
    const Catalog& catalog = snapshot.catalog;
    const ItemPairs pairs = filterScoredPairs(catalog, snapshot.pairs);
    if (pairs.empty()) {
        return table;
    }
    LabelStatistics statistics(catalog, pairs);
    const std::vector<bool> isScored = getScoredCategories(catalog);
    std::multiset<std::size_t> categorySizes;
    std::size_t categoryPairCount = 0;
    for (CategoryIndex category = 0; category < catalog.getCategoryCount(); ++category) {
        if (isScored[category]) {
            categorySizes.insert(catalog.getCategoryItems(category).size());
            categoryPairCount += statistics.categoryGraph.getEdges(category).size();
        }
    }
    std::ranges::sort(statistics.popularity, std::greater{});
    statistics.popularity.resize(10);
    const double topTenLabelCount = std::accumulate(statistics.popularity.begin(), statistics.popularity.end(), 0.0);
    const std::size_t itemCount = std::accumulate(categorySizes.begin(), categorySizes.end(), std::size_t{0});
    table.rows = {
        {"Items", std::to_string(itemCount)},
        {"Item pairs", std::to_string(pairs.size())},
        {"Categories", std::to_string(categorySizes.size())},
        {"Category pairs", std::to_string(categoryPairCount)},
        {"Mean items in a category", std::format("{:.1f}", static_cast<double>(itemCount) / categorySizes.size())},
        {"Most items in a category", std::to_string(*categorySizes.rbegin())},
        {"Fewest items in a category", std::to_string(*categorySizes.begin())},
        {"Top ten items' share of labels", std::format("{:.1f}%", 100 * topTenLabelCount / pairs.size())}};
    return table;
}

ReportTable buildAccuracyTable(const Catalog& catalog, std::span<const VariantResults> variants) {
    const VariantResults& reference = variants.front();
    const bool hasSeveralSeeds = reference.resultsBySeed.size() > 1;
    const std::vector<MetricColumn> columns =
        getMetricColumns(reference.resultsBySeed.front().front().query.target != noCategory);
    ReportTable table{.note =
                          std::format("Change and p are NDCG@10 against {}. The interval and the paired permutation "
                                      "test resample seed items; p is corrected by Holm's method.",
                                      reference.label),
                      .header = {"Model", "NDCG@10", "95% interval"}};
    if (hasSeveralSeeds) {
        table.header.emplace_back("SD");
        table.note += " SD is over training seeds.";
    }
    table.header.insert(table.header.end(), {"Change", "p"});
    std::ranges::transform(columns, std::back_inserter(table.header), &MetricColumn::heading);

    const std::vector<double> pValues = computeVariantPValues(variants);
    const double referenceMean = reference.computeInterval().mean;
    for (std::size_t index = 0; index < variants.size(); ++index) {
        std::vector<MetricSummary> summaries;
        for (const auto& results : variants[index].resultsBySeed) {
            summaries.push_back(summarizeResults(catalog, results));
        }
        const auto [mean, low, high] = variants[index].computeInterval();
        auto& row = table.rows.emplace_back(
            std::vector{variants[index].label, formatMetric(mean), formatMetric(low) + " to " + formatMetric(high)});
        if (hasSeveralSeeds) {
            row.push_back(formatMetric(computeNdcgDeviation(summaries)));
        }
        row.push_back(index == 0 || referenceMean == 0 ? ""
                                                       : std::format("{:+.1f}%", 100 * (mean / referenceMean - 1)));
        row.push_back(index == 0 ? "" : std::format("{:.4f}", pValues[index - 1]));
        for (const MetricColumn& column : columns) {
            row.push_back(summaries.front().contains(column.metric)
                              ? formatMetric(computeMeanMetric(summaries, column.metric))
                              : "");
        }
    }
    return table;
}

Figure buildRarityFigure(std::span<const VariantResults> variants) {
    Figure figure{.name = "figure-2",
                  .title = "Figure 2: accuracy by the category pair's training labels",
                  .xLabel = "Tenth of the category pairs, from fewest labels to most",
                  .yLabel = "NDCG@10"};
    for (const VariantResults& variant : variants) {
        Figure::Series& series = figure.series.emplace_back(variant.label);
        for (int bin = 0; bin < rarityBinCount; ++bin) {
            const auto isInBin = [&](const QueryResult& result) { return result.rarityBin == bin; };
            if (std::ranges::any_of(variant.resultsBySeed.front(), isInBin)) {
                const auto [mean, low, high] = variant.computeInterval(isInBin);
                series.points.push_back({.x = bin + 1.0, .y = mean, .low = low, .high = high});
            }
        }
    }
    return figure;
}

ReportTable buildFigureTable(const Figure& figure) {
    ReportTable table{.name = figure.name,
                      .title = figure.title,
                      .note = figure.yLabel + ". Columns: " + figure.xLabel + ".",
                      .header = {"Model"}};
    for (const Figure::Point& point : figure.series.front().points) {
        table.header.push_back(std::format("{}", point.x));
    }
    for (const Figure::Series& series : figure.series) {
        auto& row = table.rows.emplace_back(1, series.name);
        std::ranges::transform(series.points, std::back_inserter(row),
                               [](const Figure::Point& point) { return formatMetric(point.y); });
    }
    return table;
}

std::vector<CategoryPair> groupByCategoryPair(const Catalog& catalog, const VariantResults& variant) {
    std::map<std::pair<CategoryIndex, CategoryIndex>, std::vector<std::size_t>> queriesByCategories;
    for (std::size_t queryIndex = 0; const QueryResult& result : variant.resultsBySeed.front()) {
        queriesByCategories[{catalog.getCategory(result.query.seedItem), result.query.target}].push_back(queryIndex++);
    }
    std::vector<CategoryPair> pairs;
    pairs.reserve(queriesByCategories.size());
    for (auto& [categories, queryIndices] : queriesByCategories) {
        pairs.push_back(
            {.source = categories.first, .target = categories.second, .queryIndices = std::move(queryIndices)});
    }
    std::ranges::stable_sort(pairs, std::greater{}, [](const CategoryPair& pair) { return pair.queryIndices.size(); });
    return pairs;
}

ReportTable buildCategoryPairTable(const Catalog& catalog, std::span<const VariantResults> variants) {
    ReportTable table{.name = "category-pairs",
                      .title = "NDCG@10 by category pair",
                      .header = {"Seed", "Target", "Labels", "Queries"}};
    std::ranges::transform(variants, std::back_inserter(table.header), &VariantResults::label);
    for (const auto& [source, target, queryIndices] : groupByCategoryPair(catalog, variants.front())) {
        const int labelCount = variants.front().resultsBySeed.front()[queryIndices.front()].labelCount;
        auto& row =
            table.rows.emplace_back(std::vector{catalog.getCategoryName(source), catalog.getCategoryName(target),
                                                std::to_string(labelCount), std::to_string(queryIndices.size())});
        for (const VariantResults& variant : variants) {
            double sum = 0;
            for (const std::size_t queryIndex : queryIndices) {
                sum += variant.computeMeanNdcg(queryIndex);
            }
            row.push_back(formatMetric(sum / queryIndices.size()));
        }
    }
    return table;
}

ReportTable buildPerQueryTable(const Catalog& catalog, std::span<const VariantResults> variants) {
    ReportTable table{.name = "per-query",
                      .title = "NDCG@10 of each query",
                      .header = {"seed_id", "category", "complements", "labels"}};
    std::ranges::transform(variants, std::back_inserter(table.header), &VariantResults::label);
    for (std::size_t queryIndex = 0; const QueryResult& result : variants.front().resultsBySeed.front()) {
        auto& row = table.rows.emplace_back(
            std::vector{catalog[result.query.seedItem].id, catalog.getCategoryName(result.query.target),
                        std::to_string(result.query.relevantItems.size()), std::to_string(result.labelCount)});
        for (const VariantResults& variant : variants) {
            row.push_back(std::format("{:.6f}", variant.computeMeanNdcg(queryIndex)));
        }
        ++queryIndex;
    }
    return table;
}

std::vector<std::size_t> findLargestWins(const VariantResults& variant, const VariantResults& baseline,
                                         std::vector<std::size_t> queryIndices) {
    const auto computeDifference = [&](std::size_t queryIndex) {
        return variant.computeMeanNdcg(queryIndex) - baseline.computeMeanNdcg(queryIndex);
    };
    std::erase_if(queryIndices, [&](std::size_t queryIndex) { return computeDifference(queryIndex) <= 0; });
    std::ranges::stable_sort(queryIndices, std::greater{}, computeDifference);
    return queryIndices;
}

} // namespace goeswith
