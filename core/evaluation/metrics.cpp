#include "core/evaluation/metrics.h"

#include <utility>

namespace goeswith {

const char* getMetricKey(Metric metric) {
    switch (metric) {
    case Metric::HitRateAt1:
        return "hr@1";
    case Metric::HitRateAt5:
        return "hr@5";
    case Metric::HitRateAt10:
        return "hr@10";
    case Metric::NdcgAt10:
        return "ndcg@10";
    case Metric::CoverageAt10:
        return "coverage@10";
    case Metric::Ndcg:
        return "ndcg";
    case Metric::RareNdcgAt10:
        return "rare_ndcg@10";
    case Metric::ColdRecallAt10:
        return "cold_recall@10";
    case Metric::WarmNdcgAt10:
        return "warm_ndcg@10";
    case Metric::ColdCustomerNdcgAt10:
        return "cold_customer_ndcg@10";
    case Metric::ColdItemRecallAt10:
        return "cold_item_recall@10";
    case Metric::AbstentionRate:
        return "abstained";
    case Metric::Serendipity:
        return "serendipity";
    case Metric::Novelty:
        return "novelty";
    case Metric::Rmse:
        return "rmse";
    case Metric::Mae:
        return "mae";
    case Metric::WarmRmse:
        return "warm_rmse";
    case Metric::ColdCustomerRmse:
        return "cold_customer_rmse";
    case Metric::ColdItemRmse:
        return "cold_item_rmse";
    case Metric::AllCriteriaRmse:
        return "criteria_rmse";
    }
    std::unreachable();
}

std::optional<double> MetricSummary::findValue(Metric metric) const {
    const auto found = values.find(metric);
    return found == values.end() ? std::nullopt : std::optional(found->second);
}

void to_json(Json& json, const MetricSummary& summary) {
    json = {{"queries", summary.queryCount}};
    if (summary.coldCustomerCount) {
        json["cold_customers"] = *summary.coldCustomerCount;
    }
    for (const auto& [criterion, rmse] : summary.rmseByCriterion) {
        json[criterion + "_rmse"] = rmse;
    }
    for (const auto& [metric, value] : summary.values) {
        json[getMetricKey(metric)] = value;
    }
}

} // namespace goeswith
