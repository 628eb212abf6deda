#include "app/workspace/model_cache.h"

#include "app/workspace/link_provider.h"
#include "app/workspace/model_provenance.h"
#include "core/models/registry/model_registry.h"
#include "database/stores/prepared_store.h"
#include "database/stores/run_store.h"

namespace goeswith {
namespace {

/// The limit on the number of cached models times the number of catalog items.
constexpr std::size_t maxCachedItemCount = 170'000;
constexpr std::size_t minCachedModelCount = 2;

/// Returns null if the run's prepared file is absent, outdated or damaged.
std::unique_ptr<Recommender> openPreparedModel(const Path& workspaceDirectory, const Run& run,
                                               const Dataset& dataset) try {
    const auto prepared = mapPreparedFile(workspaceDirectory, run);
    return prepared ? findModel(run.config.modelName).open(*prepared, dataset, run.config) : nullptr;
} catch (const std::exception&) {
    // The caller prepares the model again, which replaces a damaged file and reports any other error.
    return nullptr;
}

std::unique_ptr<Recommender> loadRecommender(const Path& workspaceDirectory, const Run& run, const Dataset& dataset) {
    const ModelDefinition& definition = findModel(run.config.modelName);
    if (definition.open) {
        if (auto recommender = openPreparedModel(workspaceDirectory, run, dataset)) {
            return recommender;
        }
    }
    const SafetensorsFile modelFile = loadModelFile(workspaceDirectory, run);
    validateFeatureProvenance(run, modelFile, dataset);
    if (!definition.open) {
        return definition.load(modelFile, dataset, run.config);
    }
    const SafetensorsFile prepared = definition.prepare(modelFile, dataset, run.config);
    // The memory-mapped copy is preferred, because only the pages that are read become resident.
    if (storePreparedFile(workspaceDirectory, run, prepared)) {
        if (auto recommender = openPreparedModel(workspaceDirectory, run, dataset)) {
            return recommender;
        }
    }
    return definition.open(prepared, dataset, run.config);
}

} // namespace

std::shared_ptr<const LoadedModel> ModelCache::loadModel(const Run& run, const ProgressCallbacks& callbacks) const {
    if (auto cached = findModelInCache(run.id)) {
        return cached;
    }
    // The mutex is not held while loading, so that requests for cached models do not block.
    const Path& directory = data_->getDirectory();
    const Dataset dataset = featureProvider_.getDataset(run.config, callbacks);
    auto model = std::make_shared<LoadedModel>(LoadedModel{.run = run,
                                                           .data = data_,
                                                           .dataset = dataset,
                                                           .labelStatistics = data_->getLabelStatistics(run.config),
                                                           .recommender = loadRecommender(directory, run, dataset),
                                                           .links = nullptr});
    if (findModel(run.config.modelName).family == ModelDefinition::Family::Complements) {
        model->links = std::make_shared<const LinkProvider>(directory, run, dataset, *model->recommender);
    }
    const std::scoped_lock lock(mutex_);
    models_.push_front(model);
    while (models_.size() > getCapacity()) {
        models_.pop_back();
    }
    return model;
}

std::size_t ModelCache::getCapacity() const {
    return std::max(minCachedModelCount, maxCachedItemCount / std::max(1, data_->getCatalog().size()));
}

std::shared_ptr<const LoadedModel> ModelCache::findModelInCache(std::int64_t runId) const {
    const std::scoped_lock lock(mutex_);
    const auto found = std::ranges::find(models_, runId, [](const auto& model) { return model->run.id; });
    if (found == models_.end()) {
        return nullptr;
    }
    models_.splice(models_.begin(), models_, found);
    return models_.front();
}

} // namespace goeswith
