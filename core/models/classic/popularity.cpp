// Two baselines that ignore the seed and rank items by a count.
#include "core/evaluation/protocol.h"
#include "core/models/classic/classic_model.h"
#include "core/models/classic/classic_models.h"
#include "core/models/classic/interactions.h"
#include "core/models/classic/scorers.h"
#include "core/ranking/ranker.h"

namespace goeswith {
namespace {

/// Scores an item by its value in the model file's "counts" object, which is keyed by item id; 0 if it has none.
class CountRecommender : public Recommender {
public:
    CountRecommender(const SafetensorsFile& file, const Catalog& catalog) : counts_(catalog.size()) {
        for (const auto& [id, count] : file.document.at("counts").items()) {
            if (const auto item = catalog.findItem(id)) {
                counts_[*item] = count;
            }
        }
    }

    std::unique_ptr<SeedScorer> createScorer(const Seed& /*seed*/) const override {
        return std::make_unique<Scorer>(counts_);
    }
    bool needsTarget() const override { return false; }

private:
    class Scorer : public ItemScorer {
    public:
        explicit Scorer(std::span<const float> counts) : counts_(counts) {}

    private:
        float scoreItem(ItemIndex candidate) const override { return counts_[candidate]; }

        std::span<const float> counts_;
    };

    std::vector<float> counts_;
};

TrainingResult fitPopularity(const Dataset& dataset, const TrainingConfig& config,
                             const ProgressCallbacks& /*callbacks*/) {
    const Catalog& catalog = dataset.getCatalog();
    // Like the evaluation protocol, this counts only pairs between categories that are large enough to be scored.
    const LabelStatistics statistics(catalog,
                                     filterScoredPairs(catalog, selectTrainingPairs(*dataset.snapshot, config)));
    TrainingResult result;
    Json& counts = result.modelFile.document["counts"] = Json::object();
    for (ItemIndex item = 0; item < catalog.size(); ++item) {
        if (statistics.popularity[item] > 0) {
            counts[catalog[item].id] = statistics.popularity[item];
        }
    }
    if (!config.refit) {
        result.validationNdcg = computeValidationNdcg(*dataset.snapshot, CountRecommender(result.modelFile, catalog));
    }
    return result;
}

void fitBestsellers(const FitContext& context, TrainingResult& result) {
    const Catalog& catalog = context.dataset.getCatalog();
    const SparseMatrix customersByItem = buildCountMatrix(context.dataset, context.config).transpose(catalog.size());
    Json& counts = result.modelFile.document["counts"] = Json::object();
    for (ItemIndex item = 0; item < catalog.size(); ++item) {
        counts[catalog[item].id] = customersByItem[item].size();
    }
}

} // namespace

ModelDefinition definePopularityModel() {
    return {.name = "popularity",
            .summary = "The items that complement the most seeds",
            .parameters = makeLabelSchema().getParameters(),
            .fit = fitPopularity,
            .load = [](const SafetensorsFile& file, const Dataset& dataset, const TrainingConfig& /*config*/) {
                return std::make_unique<CountRecommender>(file, dataset.getCatalog());
            }};
}

ModelDefinition defineBestsellersModel() {
    return defineClassicModel({.name = "bestsellers", .summary = "The items that the most customers have"}, {},
                              fitBestsellers, [](const LoadContext& context) {
                                  return std::make_unique<CountRecommender>(context.file, context.dataset.getCatalog());
                              });
}

} // namespace goeswith
