#include "app/workspace/feature_provider.h"

#include "app/workspace/image_embedding.h"
#include "core/util/error.h"
#include "database/formats/file_io.h"
#include "database/stores/catalog_store.h"

namespace goeswith {

FeatureProvider::FeatureProvider(std::shared_ptr<const WorkspaceData> data)
    : data_(std::move(data)), datasetWithoutImages_{.snapshot = data_->shareSnapshot()} {}

std::shared_ptr<const ImageFeatures> FeatureProvider::getFeatures(const std::string& backboneName,
                                                                  const ProgressCallbacks& callbacks) const {
    return getBackboneDataset(backboneName, callbacks).imageFeatures;
}

Dataset FeatureProvider::getDataset(const TrainingConfig& config, const ProgressCallbacks& callbacks) const {
    return config.usesImages() ? getBackboneDataset(config.getBackboneName(), callbacks) : datasetWithoutImages_;
}

std::string FeatureProvider::computeFingerprint(const TrainingConfig& config,
                                                const ProgressCallbacks& callbacks) const {
    if (usesImportedFeatures(config)) {
        return data_->getImportedFeatureFingerprint();
    }
    const Dataset dataset = getDataset(config, callbacks);
    const std::span<const float> values = dataset.imageFeatures->matrix.getValues();
    if (values.empty()) {
        return {};
    }
    return computeSha256({reinterpret_cast<const char*>(values.data()), values.size_bytes()}).substr(0, 16);
}

bool FeatureProvider::hasCurrentFeatures(const Run& run, const ProgressCallbacks& callbacks) const {
    return run.featureFingerprint.empty() || run.featureFingerprint == computeFingerprint(run.config, callbacks);
}

Dataset FeatureProvider::getBackboneDataset(const std::string& backboneName, const ProgressCallbacks& callbacks) const {
    const std::scoped_lock lock(mutex_);
    if (const auto found = datasetsByBackbone_.find(backboneName); found != datasetsByBackbone_.end()) {
        return found->second;
    }
    ImageFeatures features;
    if (backboneName == importedBackboneName) {
        Workspace workspace(data_->getDirectory());
        if (!hasImportedFeatures(workspace)) {
            throw InputError("No features are imported. Import them with --features.");
        }
        features = loadImportedFeatures(workspace, data_->getCatalog());
    } else {
        features = embedCatalog(data_->getDirectory(), data_->getCatalog(), findBackbone(backboneName), callbacks);
    }
    return datasetsByBackbone_[backboneName] =
               Dataset{.snapshot = data_->shareSnapshot(),
                       .imageFeatures = std::make_shared<ImageFeatures>(std::move(features))};
}

} // namespace goeswith
