#include "core/models/neural/neural_model.h"

#include "core/models/neural/neural_recommender.h"
#include "core/models/neural/trainer.h"

namespace goeswith {
namespace {

std::unique_ptr<NeuralRecommender> openRecommender(const NetworkSpec& spec, const SafetensorsFile& cacheFile,
                                                   const Dataset& dataset) {
    auto cache = EmbeddingCache::open(spec, cacheFile, dataset);
    return cache ? std::make_unique<NeuralRecommender>(std::move(cache), dataset, spec.options) : nullptr;
}

/// Trains the networks, then the reranker on their validation lists.
TrainingResult fitBothStages(const NetworkSpec& spec, const Dataset& dataset, const TrainingConfig& config,
                             const ProgressCallbacks& progress) {
    TrainingResult result = trainNetworks(spec, dataset, config, progress);
    if (!spec.options.useReranker) {
        return result;
    }
    storeTrainingLabels(dataset, config, result.modelFile);
    Reranker().saveTo(result.modelFile);
    if (result.validationNdcg) {
        progress.onProgress("Weighing the blend", 0);
        const auto recommender = openRecommender(spec, buildEmbeddingCache(spec, result.modelFile, dataset), dataset);
        const RerankerFit fit = fitReranker(recommender->buildValidationLists());
        fit.reranker->saveTo(result.modelFile);
        result.validationNdcg = fit.ndcg;
    }
    return result;
}

/// A refit has no validation split, so it takes its epoch count and its reranker from a held-out fit.
TrainingResult fitNeuralModel(NetworkSpec spec, const Dataset& dataset, const TrainingConfig& config,
                              const ProgressCallbacks& progress) {
    TrainingConfig heldOutConfig = config;
    heldOutConfig.refit = false;
    if (!config.refit || spec.options.maxEpochs > 0 || !hasComplementLabels(*dataset.snapshot, heldOutConfig)) {
        return fitBothStages(spec, dataset, config, progress);
    }
    ProgressCallbacks heldOutProgress;
    heldOutProgress.onProgress = [&](const std::string& stage, double fraction) {
        progress.onProgress(stage + " (held out)", fraction);
    };
    const TrainingResult heldOutResult = fitBothStages(spec, dataset, heldOutConfig, heldOutProgress);
    spec.options.maxEpochs = heldOutResult.epochCount;
    TrainingResult result = fitBothStages(spec, dataset, config, progress);
    if (spec.options.useReranker) {
        Reranker(heldOutResult.modelFile).saveTo(result.modelFile);
    }
    return result;
}

} // namespace

ModelDefinition completeNeuralModel(ModelDefinition definition,
                                    const std::function<NetworkSpec(const TrainingConfig&)>& makeSpec) {
    definition.fit = [makeSpec](const Dataset& dataset, const TrainingConfig& config,
                                const ProgressCallbacks& progress) {
        return fitNeuralModel(makeSpec(config), dataset, config, progress);
    };
    definition.prepare = [makeSpec](const SafetensorsFile& modelFile, const Dataset& dataset,
                                    const TrainingConfig& config) {
        return buildEmbeddingCache(makeSpec(config), modelFile, dataset);
    };
    definition.open = [makeSpec](const SafetensorsFile& cacheFile, const Dataset& dataset,
                                 const TrainingConfig& config) {
        return openRecommender(makeSpec(config), cacheFile, dataset);
    };
    return definition;
}

} // namespace goeswith
