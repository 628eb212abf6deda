#include "core/models/classic/factor_recommender.h"

#include "core/models/classic/interactions.h"
#include "core/models/classic/rating_baseline.h"
#include "core/models/classic/scorers.h"
#include "core/util/error.h"

#include <format>

namespace goeswith {
namespace {

std::string getFactorTensorName(int criterion, std::string_view axisName) {
    return std::format("factors.{}.{}", criterion == sharedCriterion ? "shared" : std::to_string(criterion), axisName);
}

/// ALS leaves the vector of a customer or item without interactions at zero.
bool isTrainedVector(std::span<const float> vector) {
    return std::ranges::any_of(vector, [](float value) { return value != 0; });
}

/// See `Factorization` for the layout of a row.
struct LatentFactors {
    Matrix customers;
    Matrix items;
};

LatentFactors loadLatentFactors(const IdMapping& idMapping, int criterion, bool hasBiases) {
    const std::string customerTensor = getFactorTensorName(criterion, "customers");
    const std::string itemTensor = getFactorTensorName(criterion, "items");
    LatentFactors factors{.customers = idMapping.loadMatrix(customerTensor, IdMapping::Axis::Customers),
                          .items = idMapping.loadMatrix(itemTensor, IdMapping::Axis::Items)};
    const std::size_t width = factors.customers.getColumnCount();
    if (width != factors.items.getColumnCount() || (hasBiases && !factors.customers.empty() && width < 2)) {
        throw InputError(std::format("Tensors {} and {} have {} and {} columns; expected equal counts, and at least 2 "
                                     "with biases. Train the run again.",
                                     customerTensor, itemTensor, width, factors.items.getColumnCount()));
    }
    return factors;
}

class FactorRecommender : public Recommender {
public:
    FactorRecommender(const LoadContext& context, const AlsOptions& options)
        : dataset_(context.dataset), lastSplit_(context.config.getLastTrainingSplit()),
          scales_(context.file.document.value("scales", std::vector<RatingScale>())),
          hasBiases_(!scales_.empty() && options.useBiases) {
        if (context.file.hasTensor(getFactorTensorName(sharedCriterion, "items"))) {
            sharedFactors_ = loadLatentFactors(context.idMapping, sharedCriterion, hasBiases_);
        }
        for (int criterion = 0; criterion < std::max<int>(1, std::ssize(scales_)); ++criterion) {
            criterionFactors_.push_back(loadLatentFactors(context.idMapping, criterion, hasBiases_));
        }
        const Matrix& items = sharedFactors_.items.empty() ? criterionFactors_.front().items : sharedFactors_.items;
        itemVectors_ = copyTopLeftBlock(items, items.getRowCount(), items.getColumnCount() - (hasBiases_ ? 2 : 0));
        for (std::size_t item = 0; item < items.getRowCount(); ++item) {
            isItemTrained_.push_back(isTrainedVector(items.getRow(item)));
        }
    }

    std::unique_ptr<SeedScorer> createScorer(const Seed& seed) const override {
        const bool isTrained =
            seed.customer != noCustomer && isTrainedVector(criterionFactors_.front().customers.getRow(seed.customer));
        return std::make_unique<Scorer>(*this, isTrained ? seed.customer : noCustomer);
    }
    bool needsTarget() const override { return false; }
    MatrixView getCandidateVectors() const override { return itemVectors_; }
    int getPredictedCriterionCount() const override { return static_cast<int>(scales_.size()); }

private:
    class Scorer : public ItemScorer {
    public:
        Scorer(const FactorRecommender& model, CustomerIndex customer) : model_(model), customer_(customer) {}

        float predictRating(ItemIndex item, int criterion) const override {
            const RatingScale& scale = model_.scales_.at(criterion);
            const ItemIndex trainedItem = item != noItem && model_.isItemTrained_[item] ? item : noItem;
            const bool addsMean = model_.hasBiases_ || trainedItem == noItem || customer_ == noCustomer;
            return scale.clamp((addsMean ? scale.mean : 0) + sumFactorTerms(trainedItem, criterion));
        }

        /// The customer's items whose vectors are most similar to the candidate's.
        CustomerExplanation explainScore(ItemIndex candidate) const override {
            const Matrix& vectors = model_.itemVectors_;
            const auto getSimilarity = [&](ItemIndex item) {
                return computeCosine(vectors.getRow(item), vectors.getRow(candidate));
            };
            return {.items = selectTopContributors(
                        getSeedItems(model_.dataset_, model_.lastSplit_, {.customer = customer_}), getSimilarity)};
        }

    private:
        float scoreItem(ItemIndex item) const override {
            if (customer_ == noCustomer || !model_.isItemTrained_[item]) {
                return NAN;
            }
            return (model_.hasBiases_ ? model_.scales_.front().mean : 0) + sumFactorTerms(item, 0);
        }

        /// The prediction without the mean. If the item or the customer is unknown, only the other's bias remains.
        float sumFactorTerms(ItemIndex item, int criterion) const {
            float sum = 0;
            for (const LatentFactors* factors : {&model_.sharedFactors_, &model_.criterionFactors_[criterion]}) {
                if (factors->items.empty()) {
                    continue;
                }
                if (item != noItem && customer_ != noCustomer) {
                    sum += dot(factors->customers.getRow(customer_), factors->items.getRow(item));
                } else if (model_.hasBiases_) {
                    const std::size_t itemBiasColumn = factors->items.getColumnCount() - 1;
                    const std::size_t customerBiasColumn = itemBiasColumn - 1;
                    sum += (item != noItem ? factors->items.getRow(item)[itemBiasColumn] : 0) +
                           (customer_ != noCustomer ? factors->customers.getRow(customer_)[customerBiasColumn] : 0);
                }
            }
            return sum;
        }

        const FactorRecommender& model_;
        /// `noCustomer` also for a customer without training interactions.
        CustomerIndex customer_;
    };

    Dataset dataset_;
    DataSplit lastSplit_;
    /// One for each criterion; empty for a model of purchases.
    std::vector<RatingScale> scales_;
    bool hasBiases_;
    /// Empty unless the criteria were trained jointly.
    LatentFactors sharedFactors_;
    std::vector<LatentFactors> criterionFactors_;
    /// The item factors without the bias columns.
    Matrix itemVectors_;
    std::vector<bool> isItemTrained_;
};

} // namespace

void storeFactors(const Dataset& dataset, const Factorization& factorization, int criterion, TrainingResult& result) {
    const std::size_t width = factorization.rowFactors.getColumnCount();
    result.modelFile.setMatrix(
        getFactorTensorName(criterion, "customers"),
        copyTopLeftBlock(factorization.rowFactors, dataset.getHistory().getCustomerCount(), width));
    result.modelFile.setMatrix(getFactorTensorName(criterion, "items"),
                               copyTopLeftBlock(factorization.columnFactors, dataset.getCatalog().size(), width));
    result.epochCount = std::max(result.epochCount, factorization.iterationCount);
}

void storeRatingScale(const SparseMatrix& ratings, TrainingResult& result) {
    result.modelFile.document["scales"].push_back(computeRatingScale(ratings));
}

std::unique_ptr<Recommender> loadFactorRecommender(const LoadContext& context, const AlsOptions& options) {
    return std::make_unique<FactorRecommender>(context, options);
}

} // namespace goeswith
