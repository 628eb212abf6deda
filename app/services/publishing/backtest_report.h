#pragma once

#include "core/evaluation/backtest.h"
#include "core/report/report_table.h"

namespace goeswith {

/// The result of `runBacktest`: the metrics of several sources of lists on the later orders.
struct BacktestReport {
    struct Row {
        /// The key in `makeSummary`.
        std::string key;
        /// The display name.
        std::string label;
        ListMetrics metrics;
    };

    /// Returns one sentence that compares the first row with the best baseline.
    std::string describeResult() const;
    ReportTable makeTable() const;
    /// Returns the output of `backtest --json`.
    Json makeSummary() const;

    std::size_t earlierOrderCount = 0;
    std::size_t laterOrderCount = 0;
    /// Whether the orders are sets, such as outfits.
    bool replaysSets = false;
    /// False if the orders have no times, in which case the later orders are a pseudo-random fifth.
    bool isChronological = false;
    /// Indexed by `SeedGroup`.
    std::array<std::size_t, seedGroupCount> queryCounts{};
    /// The first row is GoesWith's lists; the others are baselines.
    std::vector<Row> rows;
    /// The index of the baseline with the highest NDCG@8.
    std::size_t bestBaselineRow = 0;
    /// The NDCG@8 of the first row minus that of the best baseline.
    ConfidenceInterval difference;
};

/// Indexed by `SeedGroup`.
inline constexpr std::array<const char*, seedGroupCount> seedGroupLabels{"All products", "New", "Rare", "Warm"};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ConfidenceInterval, mean, low, high)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ListMetrics, ndcg, hitRate, coverage, maxExposure, categoryCount)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BacktestReport::Row, key, label, metrics)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(BacktestReport, earlierOrderCount, laterOrderCount, replaysSets, isChronological,
                                   queryCounts, rows, bestBaselineRow, difference)

} // namespace goeswith
