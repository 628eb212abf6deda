// User-based collaborative filtering. The model file stores the interaction matrix, and a customer's neighbors are
// found at query time.
#include "core/math/top_k.h"
#include "core/models/classic/classic_model.h"
#include "core/models/classic/classic_models.h"
#include "core/models/classic/interactions.h"
#include "core/models/classic/rating_baseline.h"
#include "core/models/classic/scorers.h"

namespace goeswith {
namespace {

constexpr auto interactionsTensor = "values";

struct UserKnnOptions {
    int neighborCount = 40;
    /// Whether a neighbor's weight is its similarity rather than 1.
    bool isWeighted = true;
    /// Whether to average the residuals of `BaselinePredictor` rather than the ratings.
    bool isCentered = true;
    /// A correlation over n common items is multiplied by n / (n + `shrinkage`).
    float shrinkage = 25;
};

class UserKnnRecommender : public Recommender {
public:
    UserKnnRecommender(const LoadContext& context, const UserKnnOptions& options)
        : options_(options), hasRatings_(context.file.document.at("rates")),
          itemsByCustomer_(context.idMapping.loadSparseMatrix(interactionsTensor, IdMapping::Axis::Customers)),
          customersByItem_(itemsByCustomer_.transpose(context.dataset.getCatalog().size())),
          baseline_(itemsByCustomer_, context.dataset.getCatalog().size()),
          meanRatings_(itemsByCustomer_.getRowCount()) {
        if (!hasRatings_) {
            return;
        }
        for (std::size_t customer = 0; customer < itemsByCustomer_.getRowCount(); ++customer) {
            for (const SparseEntry& entry : itemsByCustomer_[customer]) {
                meanRatings_[customer] += entry.value / itemsByCustomer_[customer].size();
            }
        }
    }

    std::unique_ptr<SeedScorer> createScorer(const Seed& seed) const override {
        return std::make_unique<Scorer>(*this, seed.customer);
    }
    bool needsTarget() const override { return false; }
    int getPredictedCriterionCount() const override { return hasRatings_ ? 1 : 0; }

private:
    /// The similarity of `customer` to each other customer, or 0 where it is not positive: the shrunk Pearson
    /// correlation over common items for ratings, and the cosine of binary rows for purchases.
    std::vector<float> computeSimilarities(CustomerIndex customer) const {
        std::vector<float> similarities(itemsByCustomer_.getRowCount());
        if (customer == noCustomer) {
            return similarities;
        }
        struct PairSums {
            float product = 0;
            float squaredNorm = 0;
            float otherSquaredNorm = 0;
            float count = 0;
        };
        std::vector<PairSums> sumsByCustomer(itemsByCustomer_.getRowCount());
        for (const auto [item, rating] : itemsByCustomer_[customer]) {
            const float deviation = rating - meanRatings_[customer];
            for (const auto [other, otherRating] : customersByItem_[item]) {
                const float otherDeviation = otherRating - meanRatings_[other];
                PairSums& sums = sumsByCustomer[other];
                sums.product += deviation * otherDeviation;
                sums.squaredNorm += deviation * deviation;
                sums.otherSquaredNorm += otherDeviation * otherDeviation;
                ++sums.count;
            }
        }
        for (CustomerIndex other = 0; other < std::ssize(sumsByCustomer); ++other) {
            const PairSums& sums = sumsByCustomer[other];
            const bool isCorrelated = other != customer && sums.product > 1e-6F;
            if (isCorrelated && hasRatings_) {
                similarities[other] = sums.product / std::sqrt(sums.squaredNorm * sums.otherSquaredNorm) * sums.count /
                                      (sums.count + options_.shrinkage);
            } else if (isCorrelated) {
                const std::size_t sizeProduct = itemsByCustomer_[other].size() * itemsByCustomer_[customer].size();
                similarities[other] = sums.count / std::sqrt(static_cast<float>(sizeProduct));
            }
        }
        return similarities;
    }

    class Scorer : public ItemScorer {
    public:
        Scorer(const UserKnnRecommender& model, CustomerIndex customer)
            : model_(model), customer_(customer), similarities_(model.computeSimilarities(customer)) {
            if (model.hasRatings_) {
                return;
            }
            votes_.resize(model.customersByItem_.getRowCount());
            for (const int neighbor : findTopKIndices(similarities_, model.options_.neighborCount, 0)) {
                for (const SparseEntry& entry : model.itemsByCustomer_[neighbor]) {
                    votes_[entry.column] += getNeighborWeight(similarities_[neighbor]);
                }
            }
        }

        float predictRating(ItemIndex item, int /*criterion*/) const override {
            const BaselinePredictor& baseline = model_.baseline_;
            const float rating = item == noItem ? NAN : scoreItem(item);
            return baseline.getScale().clamp(std::isnan(rating) ? baseline.predictRating(customer_, item) : rating);
        }

        /// The customer's items that are most common among the similar customers who have `candidate`, discounted by
        /// their popularity.
        CustomerExplanation explainScore(ItemIndex candidate) const override {
            if (customer_ == noCustomer) {
                return {};
            }
            const auto computeContribution = [&](ItemIndex item) {
                float similaritySum = 0;
                for (const SparseEntry& other : model_.customersByItem_[candidate]) {
                    if (findValue(model_.itemsByCustomer_[other.column], item) != 0) {
                        similaritySum += similarities_[other.column];
                    }
                }
                return similaritySum / std::sqrt(static_cast<float>(model_.customersByItem_[item].size()));
            };
            return {.items =
                        selectTopContributors(extractColumns(model_.itemsByCustomer_[customer_]), computeContribution)};
        }

    private:
        struct NeighborRating {
            float similarity = 0;
            CustomerIndex customer = noCustomer;
            float rating = 0;
        };

        float getNeighborWeight(float similarity) const { return model_.options_.isWeighted ? similarity : 1; }

        float getBaseline(CustomerIndex customer, ItemIndex item) const {
            return model_.options_.isCentered ? model_.baseline_.predictRating(customer, item) : 0;
        }

        float scoreItem(ItemIndex item) const override {
            if (model_.hasRatings_) {
                return averageNeighborRatings(item);
            }
            return votes_[item] > 0 ? votes_[item] : NAN;
        }

        /// Over the most similar customers who rated `item`; NaN if there is none.
        float averageNeighborRatings(ItemIndex item) const {
            thread_local std::vector<NeighborRating> neighbors;
            neighbors.clear();
            for (const auto [customer, rating] : model_.customersByItem_[item]) {
                if (similarities_[customer] > 0) {
                    neighbors.push_back(
                        {.similarity = similarities_[customer], .customer = customer, .rating = rating});
                }
            }
            if (neighbors.empty()) {
                return NAN;
            }
            if (const int neighborCount = model_.options_.neighborCount; std::ssize(neighbors) > neighborCount) {
                std::ranges::nth_element(neighbors, neighbors.begin() + neighborCount, std::greater{},
                                         &NeighborRating::similarity);
                neighbors.resize(neighborCount);
            }
            // Shrinks the mean residual toward 0, like an additional neighbor with this weight.
            constexpr float priorWeight = 0.3F;
            float residualSum = 0;
            float weightSum = model_.options_.isCentered ? priorWeight : 0;
            for (const NeighborRating& neighbor : neighbors) {
                const float weight = getNeighborWeight(neighbor.similarity);
                residualSum += weight * (neighbor.rating - getBaseline(neighbor.customer, item));
                weightSum += weight;
            }
            return residualSum / weightSum + getBaseline(customer_, item);
        }

        const UserKnnRecommender& model_;
        CustomerIndex customer_;
        std::vector<float> similarities_;
        /// For purchases: the total weight of the neighbors who bought each item.
        std::vector<float> votes_;
    };

    UserKnnOptions options_;
    bool hasRatings_;
    /// Ratings if `hasRatings_`, and otherwise purchase counts.
    SparseMatrix itemsByCustomer_;
    SparseMatrix customersByItem_;
    BaselinePredictor baseline_;
    /// All 0 for purchases.
    std::vector<float> meanRatings_;
};

void fitUserKnn(const FitContext& context, const UserKnnOptions& /*options*/, TrainingResult& result) {
    const bool hasRatings = context.dataset.getHistory().hasRatings();
    storeSparseMatrix(result.modelFile, interactionsTensor,
                      hasRatings ? buildRatingMatrix(context.dataset, context.config)
                                 : buildCountMatrix(context.dataset, context.config));
    result.modelFile.document["rates"] = hasRatings;
}

} // namespace

ModelDefinition defineUserKnnModel() {
    ParameterSchema<UserKnnOptions> schema;
    schema
        .add(&UserKnnOptions::neighborCount, {.key = "neighbours",
                                              .label = "Neighbours",
                                              .help = "The number of most similar customers that are averaged",
                                              .minValue = 1,
                                              .maxValue = 10'000,
                                              .searchValues = {20, 40, 100}})
        .add(&UserKnnOptions::isWeighted, {.key = "weighted",
                                           .label = "Weighted mean",
                                           .help = "Weight each neighbour by similarity; off is the unweighted mean"})
        .add(&UserKnnOptions::isCentered,
             {.key = "centre",
              .label = "Centre",
              .help = "Subtract the customer and item biases before averaging; off averages the raw ratings"})
        .add(&UserKnnOptions::shrinkage,
             {.key = "shrinkage",
              .label = "Shrinkage",
              .help = "A correlation over n common items is multiplied by n / (n + shrinkage)",
              .maxValue = 1e4,
              .searchValues = {0, 25, 100}});
    return defineClassicModel(
        {.name = "user-knn", .summary = "What the most similar customers thought, by Pearson's correlation"}, schema,
        {}, fitUserKnn, [](const LoadContext& context, const UserKnnOptions& options) {
            return std::make_unique<UserKnnRecommender>(context, options);
        });
}

} // namespace goeswith
