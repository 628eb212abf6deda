#pragma once

#include "app/workspace/feature_provider.h"
#include "app/workspace/loaded_model.h"

#include <list>

namespace goeswith {

/// Loads the models of runs, and keeps the most recently used ones in memory. Thread-safe.
class ModelCache {
public:
    /// `featureProvider` must outlive this object.
    ModelCache(std::shared_ptr<const WorkspaceData> data, const FeatureProvider& featureProvider)
        : data_(std::move(data)), featureProvider_(featureProvider) {}

    /// Throws InputError if the model file is damaged or needs image features that the workspace no longer has.
    std::shared_ptr<const LoadedModel> loadModel(const Run& run, const ProgressCallbacks& callbacks = {}) const;
    /// The number of models that stay in memory. It decreases with the catalog's size, and is at least 2.
    std::size_t getCapacity() const;

private:
    std::shared_ptr<const LoadedModel> findModelInCache(std::int64_t runId) const;

    std::shared_ptr<const WorkspaceData> data_;
    const FeatureProvider& featureProvider_;
    mutable std::mutex mutex_;
    /// Most recently used first.
    mutable std::list<std::shared_ptr<const LoadedModel>> models_;
};

} // namespace goeswith
