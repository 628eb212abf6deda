#include "app/services/training/link_model_training.h"

#include "core/links/link_training.h"
#include "core/models/registry/model_registry.h"

namespace goeswith {

LinkModel trainLinkModel(const Dataset& dataset, const TrainingConfig& config, const Recommender* network,
                         int epochCount, const ProgressCallbacks& callbacks) {
    TrainingConfig foldConfig = config;
    foldConfig.settings.update(
        {{setting::ensemble, false}, {setting::reranker, false}, {setting::epochs, (epochCount + 1) / 2}});
    const NetworkTrainer trainNetwork = [&](const Dataset& fold) -> std::unique_ptr<Recommender> {
        if (!hasComplementLabels(*fold.snapshot, foldConfig)) {
            return nullptr;
        }
        const ModelDefinition& definition = findModel(config.modelName);
        const TrainingResult result = definition.fit(fold, foldConfig, {});
        return definition.open(definition.prepare(result.modelFile, fold, foldConfig), fold, foldConfig);
    };
    callbacks.onProgress("Comparing products", 0);
    const bool hasNetwork = network != nullptr && !network->getCandidateVectors().empty();
    return fitLinkModel(ContentIndex(dataset), hasNetwork ? trainNetwork : NetworkTrainer(), config.randomSeed,
                        callbacks);
}

} // namespace goeswith
