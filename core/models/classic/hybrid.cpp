// A switching hybrid: the content regression scores customers and items with few interactions, and ALS all others.
#include "core/models/classic/als_models.h"
#include "core/models/classic/classic_models.h"
#include "core/models/classic/content_regression.h"
#include "core/models/classic/interactions.h"

namespace goeswith {
namespace {

constexpr auto customerCountsTensor = "hybrid.customers";
constexpr auto itemCountsTensor = "hybrid.items";

struct HybridOptions {
    /// ALS is used from this number of interactions on.
    int minInteractionCount = 5;
    ContentOptions content;
    AlsOptions als;
};

class HybridRecommender : public Recommender {
public:
    HybridRecommender(const LoadContext& context, const HybridOptions& options)
        : contentModel_(loadContentRecommender(context)), factorModel_(loadFactorRecommender(context, options.als)),
          customerCounts_(context.idMapping.loadMatrix(customerCountsTensor, IdMapping::Axis::Customers)),
          itemCounts_(context.idMapping.loadMatrix(itemCountsTensor, IdMapping::Axis::Items)),
          minCustomerCount_(static_cast<float>(options.minInteractionCount)),
          // Only predicted ratings are comparable between the models, so a list from purchases cannot mix them.
          minItemCount_(getPredictedCriterionCount() > 0 ? minCustomerCount_ : 0) {}

    std::unique_ptr<SeedScorer> createScorer(const Seed& seed) const override {
        if (seed.customer != noCustomer && customerCounts_.getValues()[seed.customer] >= minCustomerCount_) {
            return std::make_unique<Scorer>(*this, seed);
        }
        return contentModel_->createScorer(seed);
    }
    bool needsTarget() const override { return false; }
    MatrixView getCandidateVectors() const override { return factorModel_->getCandidateVectors(); }
    int getPredictedCriterionCount() const final { return contentModel_->getPredictedCriterionCount(); }

private:
    class Scorer : public SeedScorer {
    public:
        Scorer(const HybridRecommender& model, const Seed& seed)
            : model_(model), contentScorer_(model.contentModel_->createScorer(seed)),
              factorScorer_(model.factorModel_->createScorer(seed)) {}

        std::vector<float> scoreItems(CategoryIndex target, std::span<const ItemIndex> candidates) const override {
            std::vector<float> scores = factorScorer_->scoreItems(target, candidates);
            const std::vector<float> contentScores = contentScorer_->scoreItems(target, candidates);
            for (std::size_t index = 0; index < scores.size(); ++index) {
                if (!usesFactors(candidates[index])) {
                    scores[index] = contentScores[index];
                }
            }
            return scores;
        }
        float predictRating(ItemIndex item, int criterion) const override {
            return selectScorer(item).predictRating(item, criterion);
        }
        CustomerExplanation explainScore(ItemIndex candidate) const override {
            return selectScorer(candidate).explainScore(candidate);
        }

    private:
        bool usesFactors(ItemIndex item) const {
            return item != noItem && model_.itemCounts_.getValues()[item] >= model_.minItemCount_;
        }
        const SeedScorer& selectScorer(ItemIndex item) const {
            return usesFactors(item) ? *factorScorer_ : *contentScorer_;
        }

        const HybridRecommender& model_;
        std::unique_ptr<SeedScorer> contentScorer_;
        std::unique_ptr<SeedScorer> factorScorer_;
    };

    std::unique_ptr<Recommender> contentModel_;
    std::unique_ptr<Recommender> factorModel_;
    /// The number of training interactions of each customer and of each item, as one column.
    Matrix customerCounts_;
    Matrix itemCounts_;
    /// The thresholds on those counts from which ALS is used.
    float minCustomerCount_;
    float minItemCount_;
};

void fitHybrid(const FitContext& context, const HybridOptions& options, TrainingResult& result) {
    fitContentRegression(context, options.content, result);
    fitCustomerFactors(context, options.als, result);
    const SparseMatrix interactions = buildCountMatrix(context.dataset, context.config);
    Matrix customerCounts(interactions.getRowCount(), 1);
    Matrix itemCounts(context.dataset.getCatalog().size(), 1);
    for (std::size_t customer = 0; customer < interactions.getRowCount(); ++customer) {
        for (const SparseEntry& entry : interactions[customer]) {
            ++customerCounts.data()[customer];
            ++itemCounts.data()[entry.column];
        }
    }
    result.modelFile.setMatrix(customerCountsTensor, customerCounts);
    result.modelFile.setMatrix(itemCountsTensor, itemCounts);
}

} // namespace

ModelDefinition defineHybridModel() {
    ParameterSchema<HybridOptions> schema;
    schema
        .add(&HybridOptions::minInteractionCount,
             {.key = "switch_at",
              .label = "Switch at",
              .help = "The content model scores a customer or item with fewer interactions than this",
              .minValue = 1,
              .maxValue = 10'000,
              .searchValues = {2, 5, 10, 20}})
        .include(&HybridOptions::als, makeConfidenceSchema())
        .include(&HybridOptions::content, makeContentSchema())
        .include(&HybridOptions::als, makeRatingAlsSchema());
    return defineClassicModel(
        {.name = "hybrid", .summary = "The content model for short histories, and ALS for long ones"}, schema, {},
        fitHybrid, [](const LoadContext& context, const HybridOptions& options) {
            return std::make_unique<HybridRecommender>(context, options);
        });
}

} // namespace goeswith
