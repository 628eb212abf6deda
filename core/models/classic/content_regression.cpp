#include "core/models/classic/content_regression.h"

#include "core/models/classic/classic_models.h"
#include "core/models/classic/interactions.h"
#include "core/models/classic/rating_baseline.h"
#include "core/models/classic/scorers.h"
#include "core/models/classic/traits.h"
#include "core/util/error.h"
#include "core/util/parallel.h"
#include "core/util/random.h"

#include <cmath>
#include <format>

namespace goeswith {
namespace {

constexpr int backfittingEpochCount = 12;
constexpr std::size_t maxCustomerTraitCount = 200;
constexpr int negativesPerPurchase = 2;
/// The upper bound of the L2 penalty on an intercept. Item biases have twice this penalty.
constexpr float interceptPenalty = 4;

constexpr auto groupWeightsTensor = "content.groups";
constexpr auto customerWeightsTensor = "content.own";
constexpr auto itemBiasesTensor = "content.biases";

/// Shape: items × (traits + 1). An item with n traits has n^(-1/4) for each; the last column is the intercept's 1.
SparseMatrix buildRegressionInputs(const TraitTable& itemTraits) {
    SparseMatrix inputs;
    for (std::size_t item = 0; item < itemTraits.rows.getRowCount(); ++item) {
        const SparseRow traits = itemTraits.rows[item];
        for (const SparseEntry& trait : traits) {
            inputs.addEntry(trait.column, 1 / std::sqrt(std::sqrt(static_cast<float>(traits.size()))));
        }
        inputs.addEntry(static_cast<std::int32_t>(itemTraits.names.size()));
        inputs.endRow();
    }
    return inputs;
}

/// Shape: customers × items. Without ratings, a purchase has target 1 and a sampled negative has target 0.
SparseMatrix buildRegressionTargets(const Dataset& dataset, const TrainingConfig& config) {
    if (dataset.getHistory().hasRatings()) {
        return buildRatingMatrix(dataset, config);
    }
    const SparseMatrix purchases = buildCountMatrix(dataset, config);
    Random random(config.randomSeed);
    SparseMatrix targets;
    for (std::size_t customer = 0; customer < purchases.getRowCount(); ++customer) {
        for (const SparseEntry& purchase : purchases[customer]) {
            targets.addEntry(purchase.column, 1);
            for (int sample = 0; sample < negativesPerPurchase; ++sample) {
                const auto negative = static_cast<ItemIndex>(random.nextIndex(dataset.getCatalog().size()));
                if (findValue(purchases[customer], negative) == 0) {
                    targets.addEntry(negative, 0);
                }
            }
        }
        targets.endRow();
    }
    return targets;
}

/// Fits an additive model by updating one weight vector at a time on the residuals of all others.
class BackfittingSolver {
public:
    /// `inputs` must outlive this object. All weights must start at zero.
    BackfittingSolver(SparseMatrix targets, const SparseMatrix& inputs, float mean)
        : residuals_(std::move(targets)), inputs_(inputs), itemBiases_(inputs.getRowCount(), 1) {
        for (SparseEntry& residual : residuals_.getEntries()) {
            residual.value -= mean;
        }
    }

    /// Takes one gradient step on `weights`, which apply to the customers in the columns of `customers`, with a
    /// diagonal preconditioner and an exact line search. Calls for disjoint customers may run concurrently.
    void updateWeights(std::span<float> weights, SparseRow customers, float penalty) {
        std::vector<float> negativeGradient(weights.size());
        std::vector<float> hessianDiagonal(weights.size());
        forEachResidual(customers, [&](const SparseEntry& residual) {
            for (const auto [trait, value] : inputs_[residual.column]) {
                negativeGradient[trait] += value * residual.value;
                hessianDiagonal[trait] += value * value;
            }
        });
        std::vector<float> direction(weights.size());
        double descentRate = 0;
        double curvature = 1e-20;
        for (std::size_t trait = 0; trait < weights.size(); ++trait) {
            const bool isIntercept = trait + 1 == weights.size();
            const float traitPenalty = isIntercept ? std::min(penalty, interceptPenalty) : penalty;
            negativeGradient[trait] -= traitPenalty * weights[trait];
            direction[trait] = negativeGradient[trait] / (hessianDiagonal[trait] + traitPenalty);
            descentRate += negativeGradient[trait] * direction[trait];
            curvature += traitPenalty * direction[trait] * direction[trait];
        }
        std::vector<float> predictionChanges;
        forEachResidual(customers, [&](const SparseEntry& residual) {
            predictionChanges.push_back(dot(inputs_[residual.column], direction));
            curvature += std::pow(predictionChanges.back(), 2);
        });
        const auto stepSize = static_cast<float>(descentRate / curvature);
        auto change = predictionChanges.begin();
        forEachResidual(customers, [&](SparseEntry& residual) { residual.value -= stepSize * *change++; });
        addScaled(weights, direction, stepSize);
    }

    /// Solves for the item biases exactly. Returns the mean squared error after the update.
    double updateItemBiases() {
        float* biases = itemBiases_.data();
        std::vector<float> sums(itemBiases_.getRowCount());
        std::vector<float> counts(itemBiases_.getRowCount());
        for (SparseEntry& residual : residuals_.getEntries()) {
            residual.value += biases[residual.column];
            sums[residual.column] += residual.value;
            ++counts[residual.column];
        }
        for (std::size_t item = 0; item < sums.size(); ++item) {
            biases[item] = sums[item] / (counts[item] + 2 * interceptPenalty);
        }
        double meanSquaredError = 0;
        for (SparseEntry& residual : residuals_.getEntries()) {
            residual.value -= biases[residual.column];
            meanSquaredError += std::pow(residual.value, 2) / residuals_.getEntries().size();
        }
        return meanSquaredError;
    }

    /// Shape: items × 1.
    const Matrix& getItemBiases() const { return itemBiases_; }

private:
    template <class Visitor>
    void forEachResidual(SparseRow customers, const Visitor& visitor) {
        const std::span<SparseEntry> entries = residuals_.getEntries();
        for (const SparseEntry& customer : customers) {
            const SparseRow row = residuals_[customer.column];
            std::ranges::for_each(entries.subspan(row.data() - entries.data(), row.size()), visitor);
        }
    }

    SparseMatrix residuals_;
    const SparseMatrix& inputs_;
    Matrix itemBiases_;
};

class ContentRecommender : public Recommender {
public:
    /// `metadata` is the JSON object that `fitContentRegression` stored.
    ContentRecommender(const LoadContext& context, const Json& metadata)
        : dataset_(context.dataset), lastSplit_(context.config.getLastTrainingSplit()),
          itemTraits_(extractItemTraits(dataset_.getCatalog()), metadata.at("items").get<std::vector<std::string>>()),
          inputs_(buildRegressionInputs(itemTraits_)),
          customerTraitNames_(metadata.at("customers").get<std::vector<std::string>>()),
          groupWeights_(context.file.getMatrix(groupWeightsTensor)),
          customerWeights_(context.idMapping.loadMatrix(customerWeightsTensor, IdMapping::Axis::Customers)),
          itemBiases_(context.idMapping.loadMatrix(itemBiasesTensor, IdMapping::Axis::Items)),
          scale_(metadata.at("scale").get<RatingScale>()), predictsRatings_(metadata.at("rates") == true) {
        const std::size_t groupCount = customerTraitNames_.size() + 1;
        const std::size_t inputCount = itemTraits_.names.size() + 1;
        if (groupWeights_.getRowCount() != groupCount || groupWeights_.getColumnCount() != inputCount ||
            customerWeights_.getColumnCount() != inputCount || itemBiases_.getColumnCount() != 1) {
            throw InputError(std::format("Tensors {}, {} and {} have shapes {}x{}, Nx{} and Nx{}; expected {}x{}, Nx{} "
                                         "and Nx1. Train the run again.",
                                         groupWeightsTensor, customerWeightsTensor, itemBiasesTensor,
                                         groupWeights_.getRowCount(), groupWeights_.getColumnCount(),
                                         customerWeights_.getColumnCount(), itemBiases_.getColumnCount(), groupCount,
                                         inputCount, inputCount));
        }
    }

    std::unique_ptr<SeedScorer> createScorer(const Seed& seed) const override {
        return std::make_unique<Scorer>(*this, seed.customer);
    }
    bool needsTarget() const override { return false; }
    int getPredictedCriterionCount() const override { return predictsRatings_ ? 1 : 0; }

private:
    class Scorer : public ItemScorer {
    public:
        Scorer(const ContentRecommender& model, CustomerIndex customer)
            : model_(model), customer_(customer), weights_(model.groupWeights_.getColumnCount()) {
            const std::size_t globalGroup = model.customerTraitNames_.size();
            addScaled(weights_, model.groupWeights_.getRow(globalGroup), 1);
            if (customer == noCustomer) {
                return;
            }
            const TraitTable customerTraits(
                {extractTraits(model.dataset_.getCatalog(), model.dataset_.getHistory(), customer, model.lastSplit_)},
                model.customerTraitNames_);
            groups_ = extractColumns(customerTraits.rows[0]);
            for (const int group : groups_) {
                addScaled(weights_, model.groupWeights_.getRow(group), 1);
            }
            addScaled(weights_, model.customerWeights_.getRow(customer), 1);
        }

        float predictRating(ItemIndex item, int /*criterion*/) const override {
            const float intercept = weights_.back();
            return model_.scale_.clamp(item == noItem ? model_.scale_.mean + intercept : scoreItem(item));
        }

        /// The candidate's traits with the highest weights, and the customer's items that share the most weight with
        /// it.
        CustomerExplanation explainScore(ItemIndex candidate) const override {
            const SparseMatrix& traitsByItem = model_.itemTraits_.rows;
            const std::vector<int> traits = extractColumns(traitsByItem[candidate]);
            const auto computeSharedWeight = [&](ItemIndex item) {
                float sharedWeight = 0;
                for (const int trait : traits) {
                    sharedWeight += findValue(traitsByItem[item], trait) * std::max(0.0F, weights_[trait]);
                }
                return sharedWeight;
            };
            CustomerExplanation explanation;
            explanation.items = selectTopContributors(
                getSeedItems(model_.dataset_, model_.lastSplit_, {.customer = customer_}), computeSharedWeight);
            for (const int trait : selectTopContributors(traits, [&](int column) { return weights_[column]; })) {
                explanation.traits.push_back(
                    {.itemTrait = model_.itemTraits_.names[trait], .customerTrait = findDominantCustomerTrait(trait)});
            }
            return explanation;
        }

    private:
        float scoreItem(ItemIndex item) const override {
            return model_.scale_.mean + model_.itemBiases_.getRow(item)[0] + dot(model_.inputs_[item], weights_);
        }

        /// The customer trait that contributes more than half of the weight of `itemTrait`; empty if none does.
        std::string findDominantCustomerTrait(int itemTrait) const {
            const std::vector<int> dominantGroups = selectTopContributors(groups_, [&](int group) {
                return model_.groupWeights_.getRow(group)[itemTrait] - weights_[itemTrait] / 2;
            });
            return dominantGroups.empty() ? "" : model_.customerTraitNames_[dominantGroups.front()];
        }

        const ContentRecommender& model_;
        CustomerIndex customer_;
        /// The indices of the customer's traits.
        std::vector<int> groups_;
        /// The sum of the global, group and customer weights.
        std::vector<float> weights_;
    };

    Dataset dataset_;
    DataSplit lastSplit_;
    TraitTable itemTraits_;
    SparseMatrix inputs_;
    std::vector<std::string> customerTraitNames_;
    /// One row for each customer trait, then the global weights.
    Matrix groupWeights_;
    Matrix customerWeights_;
    Matrix itemBiases_;
    RatingScale scale_;
    bool predictsRatings_;
};

} // namespace

ParameterSchema<ContentOptions> makeContentSchema() {
    return ParameterSchema<ContentOptions>()
        .add(&ContentOptions::maxTraitCount, {.key = "traits",
                                              .label = "Traits",
                                              .help = "The number of most frequent item traits that are inputs",
                                              .minValue = 1,
                                              .maxValue = 5000,
                                              .searchValues = {50, 300, 1000}})
        .add(&ContentOptions::customerPenalty, {.key = "own_penalty",
                                                .label = "Own penalty",
                                                .help = "The L2 penalty on each customer's own weights",
                                                .minValue = 0.01,
                                                .maxValue = 1e6,
                                                .searchValues = {5, 15, 40}})
        .add(&ContentOptions::groupPenalty, {.key = "group_penalty",
                                             .label = "Group penalty",
                                             .help = "The L2 penalty on the weights that customers with a trait share",
                                             .minValue = 0.01,
                                             .maxValue = 1e6,
                                             .searchValues = {30, 100, 400}});
}

void fitContentRegression(const FitContext& context, const ContentOptions& options, TrainingResult& result) {
    const Catalog& catalog = context.dataset.getCatalog();
    const InteractionHistory& history = context.dataset.getHistory();
    const TraitTable itemTraits(extractItemTraits(catalog), options.maxTraitCount);
    const TraitTable customerTraits(extractCustomerTraits(catalog, history, context.config.getLastTrainingSplit()),
                                    maxCustomerTraitCount);
    // One group for each customer trait, then one of all customers.
    SparseMatrix customersByGroup = customerTraits.rows.transpose(customerTraits.names.size());
    for (CustomerIndex customer = 0; customer < history.getCustomerCount(); ++customer) {
        customersByGroup.addEntry(customer);
    }
    customersByGroup.endRow();
    const std::size_t globalGroup = customerTraits.names.size();

    const SparseMatrix inputs = buildRegressionInputs(itemTraits);
    SparseMatrix targets = buildRegressionTargets(context.dataset, context.config);
    const RatingScale scale = computeRatingScale(targets);
    BackfittingSolver solver(std::move(targets), inputs, scale.mean);
    Matrix groupWeights(customersByGroup.getRowCount(), itemTraits.names.size() + 1);
    Matrix customerWeights(history.getCustomerCount(), groupWeights.getColumnCount());
    for (int epoch = 1; epoch <= backfittingEpochCount; ++epoch) {
        for (std::size_t group = groupWeights.getRowCount(); group-- > 0;) {
            solver.updateWeights(groupWeights.getRow(group), customersByGroup[group],
                                 group == globalGroup ? options.customerPenalty : options.groupPenalty);
        }
        parallelFor(customerWeights.getRowCount(), [&](std::size_t customer) {
            solver.updateWeights(customerWeights.getRow(customer), customersByGroup[globalGroup].subspan(customer, 1),
                                 options.customerPenalty);
        });
        const double meanSquaredError = solver.updateItemBiases();
        context.callbacks.onCurvePoint(
            {.series = "content error", .epoch = static_cast<double>(epoch), .value = meanSquaredError});
        context.callbacks.onProgress("Training", static_cast<double>(epoch) / backfittingEpochCount);
    }
    result.epochCount = backfittingEpochCount;
    result.modelFile.document["content"] = {{"items", itemTraits.names},
                                            {"customers", customerTraits.names},
                                            {"scale", scale},
                                            {"rates", history.hasRatings()}};
    result.modelFile.setMatrix(groupWeightsTensor, groupWeights);
    result.modelFile.setMatrix(customerWeightsTensor, customerWeights);
    result.modelFile.setMatrix(itemBiasesTensor, solver.getItemBiases());
}

std::unique_ptr<Recommender> loadContentRecommender(const LoadContext& context) {
    return std::make_unique<ContentRecommender>(context, context.file.document.at("content"));
}

ModelDefinition defineContentModel() {
    return defineClassicModel(
        {.name = "content", .summary = "A regression on the traits of customers and items"}, makeContentSchema(), {},
        fitContentRegression,
        [](const LoadContext& context, const ContentOptions& /*options*/) { return loadContentRecommender(context); });
}

} // namespace goeswith
