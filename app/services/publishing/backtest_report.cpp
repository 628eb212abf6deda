#include "app/services/publishing/backtest_report.h"

#include <format>
#include <ranges>

namespace goeswith {
namespace {

std::string formatInterval(const ConfidenceInterval& interval) {
    return std::format("{:.3f} ({:.3f} to {:.3f})", interval.mean, interval.low, interval.high);
}

} // namespace

std::string BacktestReport::describeResult() const {
    const Row& baseline = rows.at(bestBaselineRow);
    const std::string scope = std::format("On {} {} {}", isChronological ? "the latest" : "a random", laterOrderCount,
                                          replaysSets ? "sets" : "orders");
    std::string name = baseline.label;
    name.front() = static_cast<char>(std::tolower(name.front()));
    const double baselineScore = baseline.metrics.ndcg.front().mean;
    if (difference.low <= 0 && difference.high >= 0) {
        return std::format(
            "{}, GoesWith's lists and the best alternative, {}, are too close to tell apart ({:.3f} against {:.3f}).",
            scope, name, rows.front().metrics.ndcg.front().mean, baselineScore);
    }
    if (baselineScore == 0) {
        return std::format("{}, GoesWith's lists held products that were bought together, and no alternative did.",
                           scope);
    }
    return std::format("{}, GoesWith's lists did {:.0f}% {} than the best alternative, {}.", scope,
                       std::max(1.0, 100 * std::abs(difference.mean) / baselineScore),
                       difference.mean > 0 ? "better" : "worse", name);
}

ReportTable BacktestReport::makeTable() const {
    ReportTable table{
        .name = "backtest",
        .title = "Backtest",
        .note = std::format("Each list is made from {} other {}, and scored by NDCG@8 with its 95% interval: 1 "
                            "means that it starts with exactly what was bought with the product. New products "
                            "were in none of them, rare ones in up to four.",
                            earlierOrderCount, replaysSets ? "sets" : "orders"),
        .header = {"Lists"}};
    table.header.append_range(seedGroupLabels);
    table.header.emplace_back("Purchases with a hit");
    for (const Row& row : rows) {
        std::vector<std::string>& cells = table.rows.emplace_back(1, row.label);
        for (const auto [ndcg, queryCount] : std::views::zip(row.metrics.ndcg, queryCounts)) {
            cells.push_back(queryCount > 0 ? formatInterval(ndcg) : "");
        }
        cells.push_back(std::format("{:.0f}%", 100 * row.metrics.hitRate.mean));
    }
    return table;
}

Json BacktestReport::makeSummary() const {
    constexpr std::array<const char*, seedGroupCount> prefixes{"", "new_", "rare_", "warm_"};
    Json summary{{"result", describeResult()},
                 {"history_orders", earlierOrderCount},
                 {"later_orders", laterOrderCount},
                 {"best_baseline", rows.at(bestBaselineRow).key}};
    const auto setInterval = [](Json& object, const std::string& key, const ConfidenceInterval& interval) {
        object.update({{key, interval.mean}, {key + "_low", interval.low}, {key + "_high", interval.high}});
    };
    setInterval(summary, "difference", difference);
    for (const auto [prefix, queryCount] : std::views::zip(prefixes, queryCounts)) {
        summary[std::format("{}queries", prefix)] = queryCount;
    }
    for (const auto& [key, label, metrics] : rows) {
        Json& values = summary["lists"][key] = {{"coverage@8", metrics.coverage},
                                                {"max_exposure", metrics.maxExposure},
                                                {"categories@8", metrics.categoryCount}};
        setInterval(values, "hr@8", metrics.hitRate);
        for (const auto [prefix, ndcg, queryCount] : std::views::zip(prefixes, metrics.ndcg, queryCounts)) {
            if (queryCount > 0) {
                setInterval(values, std::format("{}ndcg@8", prefix), ndcg);
            }
        }
    }
    return summary;
}

} // namespace goeswith
