#include "app/services/experiments/bandit_experiments.h"

#include "app/reporting/bandit_text.h"
#include "app/services/training/run_evaluation.h"
#include "core/models/bandits/replay.h"
#include "core/util/error.h"
#include "core/util/strings.h"
#include "database/stores/history_store.h"

#include <format>
#include <ranges>
#include <set>

namespace goeswith {
namespace {

constexpr std::size_t suggestionArmCount = 8;

} // namespace

BanditArms parseArmRates(std::string_view text) {
    BanditArms arms{.note = "The rates are as given."};
    for (const std::string& token : splitString(text, ",; ")) {
        const bool isPercentage = token.ends_with('%');
        const auto number = parseNumber(isPercentage ? token.substr(0, token.size() - 1) : token);
        if (!number) {
            throw InputError(std::format("The rate \"{}\" is not a number such as 0.05 or 5%.", truncateText(token)));
        }
        arms.names.push_back(std::format("Arm {}", arms.names.size() + 1));
        arms.rates.push_back(isPercentage ? *number / 100 : *number);
    }
    return arms;
}

BanditArms makeSuggestionArms(const LoadedModel& model, const RuleSet& rules, ItemIndex seedItem) {
    const PurchaseIndex& purchases = model.data->getPurchases();
    const auto items = model.makeRanker({.item = seedItem}, rules).rankAcrossCategories({.count = suggestionArmCount}) |
                       std::views::transform(&ScoredItem::item) | std::ranges::to<std::vector>();
    const std::vector<Explanation> explanations =
        purchases.explainItems(seedItem, items, model.recommender->getCandidateVectors());
    std::set<ItemIndex> seedItems{seedItem};
    for (const Explanation& explanation : explanations) {
        for (const Explanation::SimilarSeed& similarSeed : explanation.similarSeeds) {
            seedItems.insert(similarSeed.item);
        }
    }
    // Additive smoothing: 0.5 in the numerator and 2 in the denominator.
    double salesCount = 2;
    for (const ItemIndex item : seedItems) {
        salesCount += purchases.getSalesCount(item);
    }
    BanditArms arms{.note = "A suggestion's rate is its share of the sales of the seed and its look-alikes, and no "
                            "measured click rate."};
    for (const auto& [item, explanation] : std::views::zip(items, explanations)) {
        const Item& product = model.data->getCatalog()[item];
        arms.names.push_back(product.title.empty() ? product.id : product.title);
        arms.rates.push_back(
            std::min(1.0, (explanation.coPurchaseCount + explanation.countSimilarSeedPurchases() + 0.5) / salesCount));
    }
    return arms;
}

BanditArms makeRunArms(const ModelCache& modelCache, const std::vector<Run>& runs) {
    BanditArms arms{.note = "A run's rate is its HR@10 on held-out data, and no measured click rate."};
    for (const Run& run : runs) {
        arms.names.push_back(run.name);
        arms.rates.push_back(scoreRun(*modelCache.loadModel(run)).findValue(Metric::HitRateAt10).value_or(0));
    }
    return arms;
}

ReportTable makeRegretTable(const BanditArms& arms, const Figure& regret) {
    ReportTable table{.name = "regret",
                      .title = "Simulated regret",
                      .note = "Simulated. " + arms.note,
                      .header = {"Policy", "Rounds", "Mean regret", "5th percentile", "95th percentile"}};
    for (const Figure::Series& series : regret.series) {
        const Figure::Point& point = series.points.back();
        table.rows.push_back({series.name, std::format("{:.0f}", point.x), std::format("{:.1f}", point.y),
                              std::format("{:.1f}", point.low), std::format("{:.1f}", point.high)});
    }
    return table;
}

ReportTable makeReplayTable(const WorkspaceData& data, const BanditOptions& options) {
    Workspace workspace(data.getDirectory());
    const std::vector<Impression> impressions = loadImpressions(workspace);
    ReportTable table{.name = "replay",
                      .title = "Replay of logged impressions",
                      .note = "A policy is scored only on the impressions where it chose as the log did. Where the "
                              "intervals overlap, the log cannot tell the policies apart.",
                      .header = {"Policy", "Impressions used", "Clicks", "Click rate", "95% interval"}};
    for (const ReplayResult& result : replayImpressions(impressions, options)) {
        table.rows.push_back({std::string(getReplayLabel(result)), std::format("{:.0f}", result.matchCount),
                              std::format("{:.1f}", result.clickCount),
                              std::format("{:.2f}%", 100 * result.getClickRate()),
                              std::format("{:.2f}% to {:.2f}%", 100 * result.lowerBound, 100 * result.upperBound)});
    }
    if (!impressions.front().propensity) {
        table.note += " The log has no propensities, so each item's share stands in. That is unbiased only if the "
                      "logging policy never changed.";
    }
    return table;
}

} // namespace goeswith
