#pragma once

#include "core/util/json.h"

#include <map>
#include <optional>
#include <string>

namespace goeswith {

/// The metrics of the item protocol and the customer protocol. A cold item or customer has no training data.
enum class Metric {
    // Both protocols.
    HitRateAt1,
    HitRateAt5,
    HitRateAt10,
    NdcgAt10,
    /// The fraction of the candidates that are in the top 10 of any query.
    CoverageAt10,

    // The item protocol with a target category.
    /// NDCG of the complete ranking.
    Ndcg,
    /// NDCG@10 on the half of the category pairs with the fewest training labels.
    RareNdcgAt10,
    /// The fraction of the cold complements that are in their query's top 10.
    ColdRecallAt10,

    // The customer protocol: ranking.
    WarmNdcgAt10,
    ColdCustomerNdcgAt10,
    ColdItemRecallAt10,
    /// The fraction of the queries with an empty list.
    AbstentionRate,
    /// Precision@10, counting only hits that are not among the 10 bestsellers that the customer lacks.
    Serendipity,
    /// The mean self-information of a recommended item, in bits.
    Novelty,

    // The customer protocol: prediction of the overall rating.
    Rmse,
    Mae,
    WarmRmse,
    ColdCustomerRmse,
    ColdItemRmse,
    /// RMSE over the ratings of all criteria, for a multi-criteria model.
    AllCriteriaRmse
};

/// The key of `metric` in JSON output, such as "ndcg@10".
const char* getMetricKey(Metric metric);

/// The result of evaluating one run.
struct MetricSummary {
    /// Contains only the metrics that apply to the protocol, the model and the data.
    std::map<Metric, double> values;
    /// The RMSE of each criterion by name, for a multi-criteria model.
    std::map<std::string, double> rmseByCriterion;
    /// The number of ranked lists.
    std::size_t queryCount = 0;
    /// The number of those lists that were for cold customers. Set only by the customer protocol.
    std::optional<std::size_t> coldCustomerCount;

    bool operator==(const MetricSummary&) const = default;

    /// True if nothing was evaluated.
    bool empty() const { return values.empty(); }
    bool contains(Metric metric) const { return values.contains(metric); }
    std::optional<double> findValue(Metric metric) const;
};

/// Writes the object that `goeswith evaluate --json` prints.
void to_json(Json& json, const MetricSummary& summary);

/// Accumulates a mean as `sum` / `count`.
struct MeanAccumulator {
    double sum = 0;
    double count = 0;

    /// Adds `valueCount` values whose sum is `valueSum`.
    void add(double valueSum, double valueCount = 1) {
        sum += valueSum;
        count += valueCount;
    }

    double getMean() const { return sum / count; }
};

} // namespace goeswith
