#include "core/evaluation/customer_protocol.h"

#include "core/evaluation/protocol.h"
#include "core/math/top_k.h"
#include "core/util/error.h"
#include "core/util/parallel.h"
#include "core/util/strings.h"

#include <format>
#include <set>

namespace goeswith {
namespace {

/// Validation runs after every training, so above this number of customers it uses an evenly spaced sample.
constexpr std::size_t maxValidationCustomerCount = 10'000;

/// The metric sums of one customer or of many. The RMSE metrics accumulate squared errors.
struct CustomerTotals {
    std::map<Metric, MeanAccumulator> metrics;
    std::map<int, MeanAccumulator> squaredErrorsByCriterion;
    std::vector<ItemIndex> recommendedItems;
};

bool isRmseMetric(Metric metric) {
    return metric == Metric::Rmse || metric == Metric::WarmRmse || metric == Metric::ColdCustomerRmse ||
           metric == Metric::ColdItemRmse || metric == Metric::AllCriteriaRmse;
}

class CustomerEvaluator {
public:
    CustomerEvaluator(const CatalogSnapshot& snapshot, const Recommender& recommender, DataSplit split, int department)
        : catalog_(snapshot.catalog), history_(snapshot.history), recommender_(recommender), split_(split),
          department_(department), labelStatistics_(catalog_, {}), customerCounts_(catalog_.size()) {
        using MatrixValue = InteractionHistory::MatrixValue;
        const SparseMatrix counts = history_.buildMatrix(DataSplit::Train, MatrixValue::Count, 0, department);
        for (const SparseEntry& entry : counts.getEntries()) {
            ++customerCounts_[entry.column];
        }
        for (CustomerIndex customer = 0; customer < history_.getCustomerCount(); ++customer) {
            isWarm_.push_back(!counts[customer].empty());
        }
        const SparseMatrix ratings = history_.buildMatrix(DataSplit::Train, MatrixValue::Rating);
        for (const SparseEntry& entry : ratings.getEntries()) {
            meanRating_ += static_cast<double>(entry.value) / ratings.getEntries().size();
        }
        bestsellers_ = findTopKIndices(customerCounts_, SIZE_MAX);
    }

    CustomerTotals evaluateCustomer(CustomerIndex customer) const {
        CustomerTotals totals;
        std::vector<Interaction> heldOut;
        std::ranges::copy_if(history_.getInteractions(customer), std::back_inserter(heldOut),
                             [&](const Interaction& interaction) {
                                 return history_.getSplit(interaction) == split_ &&
                                        (department_ == anyDepartment || interaction.department == department_);
                             });
        if (!heldOut.empty()) {
            const Ranker ranker(catalog_, labelStatistics_, recommender_, {.customer = customer});
            evaluateRatings(customer, ranker.getScorer(), heldOut, totals);
            evaluateRanking(customer, ranker, heldOut, totals);
        }
        return totals;
    }

private:
    Metric selectRmseSegment(CustomerIndex customer, ItemIndex item) const {
        if (!isWarm_[customer]) {
            return Metric::ColdCustomerRmse;
        }
        return customerCounts_[item] == 0 ? Metric::ColdItemRmse : Metric::WarmRmse;
    }

    void evaluateRatings(CustomerIndex customer, const SeedScorer& scorer, std::span<const Interaction> heldOut,
                         CustomerTotals& totals) const {
        const int criterionCount = recommender_.getPredictedCriterionCount();
        for (const Interaction& interaction : heldOut) {
            if (!interaction.isRated() || interaction.criterion >= criterionCount) {
                continue;
            }
            const double error = scorer.predictRating(interaction.item, interaction.criterion) - interaction.rating;
            if (criterionCount > 1) {
                totals.metrics[Metric::AllCriteriaRmse].add(error * error);
                totals.squaredErrorsByCriterion[interaction.criterion].add(error * error);
            }
            if (interaction.criterion == 0) {
                totals.metrics[Metric::Rmse].add(error * error);
                totals.metrics[Metric::Mae].add(std::abs(error));
                totals.metrics[selectRmseSegment(customer, interaction.item)].add(error * error);
            }
        }
    }

    /// The sorted items of `heldOut` that are not in `trainingItems` and are not rated below the mean.
    std::vector<ItemIndex> selectRelevantItems(std::span<const Interaction> heldOut,
                                               std::span<const ItemIndex> trainingItems) const {
        std::set<ItemIndex> items;
        for (const Interaction& interaction : heldOut) {
            if (interaction.criterion == 0 && (!interaction.isRated() || interaction.rating >= meanRating_ - 1e-6) &&
                !std::ranges::binary_search(trainingItems, interaction.item)) {
                items.insert(interaction.item);
            }
        }
        return {items.begin(), items.end()};
    }

    /// The list of a popularity baseline for a customer who has `trainingItems`.
    std::vector<ItemIndex> selectBestsellers(std::span<const ItemIndex> trainingItems) const {
        std::vector<ItemIndex> items;
        for (auto next = bestsellers_.begin(); next != bestsellers_.end() && items.size() < metricCutoff; ++next) {
            if (!std::ranges::binary_search(trainingItems, *next)) {
                items.push_back(*next);
            }
        }
        return items;
    }

    void evaluateRanking(CustomerIndex customer, const Ranker& ranker, std::span<const Interaction> heldOut,
                         CustomerTotals& totals) const {
        const std::vector<ItemIndex> trainingItems = history_.getItems(customer, DataSplit::Train);
        const std::vector<ItemIndex> relevantItems = selectRelevantItems(heldOut, trainingItems);
        if (relevantItems.empty()) {
            return;
        }
        std::vector<ItemIndex>& list = totals.recommendedItems;
        std::ranges::transform(ranker.rankCatalog({.count = metricCutoff, .excludedItems = trainingItems}),
                               std::back_inserter(list), &ScoredItem::item);
        const std::vector<int> hitRanks = findHitRanks(list, relevantItems);
        totals.metrics[Metric::HitRateAt1].add(computeHitIndicator(hitRanks, 1));
        totals.metrics[Metric::HitRateAt5].add(computeHitIndicator(hitRanks, 5));
        totals.metrics[Metric::HitRateAt10].add(computeHitIndicator(hitRanks, 10));
        const double ndcg = computeNdcg(hitRanks, relevantItems.size(), metricCutoff);
        totals.metrics[Metric::NdcgAt10].add(ndcg);
        totals.metrics[isWarm_[customer] ? Metric::WarmNdcgAt10 : Metric::ColdCustomerNdcgAt10].add(ndcg);
        totals.metrics[Metric::AbstentionRate].add(list.empty() ? 1 : 0);
        for (const ItemIndex item : relevantItems) {
            if (customerCounts_[item] == 0) {
                totals.metrics[Metric::ColdItemRecallAt10].add(static_cast<double>(std::ranges::count(list, item)));
            }
        }
        const std::vector<ItemIndex> baselineList = selectBestsellers(trainingItems);
        const auto unexpectedHitCount =
            std::ranges::count_if(hitRanks, [&](int rank) { return !std::ranges::contains(baselineList, list[rank]); });
        totals.metrics[Metric::Serendipity].add(static_cast<double>(unexpectedHitCount), metricCutoff);
        for (const ItemIndex item : list) {
            totals.metrics[Metric::Novelty].add(
                std::log2((history_.getCustomerCount() + 1) / (customerCounts_[item] + 1.0)));
        }
    }

    const Catalog& catalog_;
    const InteractionHistory& history_;
    const Recommender& recommender_;
    DataSplit split_;
    int department_;
    LabelStatistics labelStatistics_;
    /// For each item, the number of customers with a training interaction.
    std::vector<float> customerCounts_;
    /// For each customer, whether they have a training interaction.
    std::vector<bool> isWarm_;
    /// All items, in descending order of customer count.
    std::vector<ItemIndex> bestsellers_;
    double meanRating_ = 0;
};

MetricSummary summarizeCustomers(const CatalogSnapshot& snapshot, std::span<const CustomerTotals> totalsByCustomer) {
    CustomerTotals overall;
    std::set<ItemIndex> recommendedItems;
    for (const CustomerTotals& totals : totalsByCustomer) {
        for (const auto& [metric, accumulator] : totals.metrics) {
            overall.metrics[metric].add(accumulator.sum, accumulator.count);
        }
        for (const auto& [criterion, accumulator] : totals.squaredErrorsByCriterion) {
            overall.squaredErrorsByCriterion[criterion].add(accumulator.sum, accumulator.count);
        }
        recommendedItems.insert_range(totals.recommendedItems);
    }
    MetricSummary summary;
    if (overall.metrics.empty()) {
        return summary;
    }
    for (const auto& [metric, accumulator] : overall.metrics) {
        summary.values[metric] = isRmseMetric(metric) ? std::sqrt(accumulator.getMean()) : accumulator.getMean();
    }
    for (const auto& [criterion, accumulator] : overall.squaredErrorsByCriterion) {
        summary.rmseByCriterion[snapshot.history.criteria[criterion]] = std::sqrt(accumulator.getMean());
    }
    summary.values[Metric::CoverageAt10] = static_cast<double>(recommendedItems.size()) / snapshot.catalog.size();
    summary.queryCount = std::lround(overall.metrics[Metric::NdcgAt10].count);
    summary.coldCustomerCount = std::lround(overall.metrics[Metric::ColdCustomerNdcgAt10].count);
    return summary;
}

} // namespace

int findDepartmentByName(const InteractionHistory& history, const std::string& name) {
    const auto found = std::ranges::find(history.departments, toLowerCase(name));
    if (name.empty() || found == history.departments.end()) {
        throw InputError(std::format("There is no department \"{}\". The departments are: {}.", name,
                                     joinStrings({history.departments.begin() + 1, history.departments.end()}, ", ")));
    }
    return static_cast<int>(found - history.departments.begin());
}

int getScoredDepartment(const InteractionHistory& history, const TrainingConfig& config) {
    const std::optional<std::string> name = config.getTargetDepartment();
    return name ? findDepartmentByName(history, *name) : anyDepartment;
}

MetricSummary evaluateByCustomer(const CatalogSnapshot& snapshot, const Recommender& recommender, DataSplit split,
                                 int department) {
    const CustomerEvaluator evaluator(snapshot, recommender, split, department);
    const std::size_t customerCount = snapshot.history.getCustomerCount();
    const std::size_t stride = split == DataSplit::Validation ? 1 + customerCount / maxValidationCustomerCount : 1;
    std::vector<CustomerTotals> totalsByCustomer(customerCount / stride);
    parallelFor(totalsByCustomer.size(), [&](std::size_t index) {
        totalsByCustomer[index] = evaluator.evaluateCustomer(static_cast<CustomerIndex>(index * stride));
    });
    return summarizeCustomers(snapshot, totalsByCustomer);
}

std::optional<double> computeCustomerValidationNdcg(const CatalogSnapshot& snapshot, const Recommender& recommender,
                                                    int department) {
    return evaluateByCustomer(snapshot, recommender, DataSplit::Validation, department).findValue(Metric::NdcgAt10);
}

} // namespace goeswith
