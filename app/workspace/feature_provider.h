#pragma once

#include "app/workspace/workspace_data.h"
#include "core/util/progress.h"

namespace goeswith {

/// Provides a catalog's image features for each backbone, and keeps them in memory. Features that are missing from
/// the workspace's cache are computed on first use. Thread-safe.
class FeatureProvider {
public:
    explicit FeatureProvider(std::shared_ptr<const WorkspaceData> data);

    const WorkspaceData& getData() const { return *data_; }
    /// `backboneName` is the name of a backbone, or `importedBackboneName`.
    std::shared_ptr<const ImageFeatures> getFeatures(const std::string& backboneName,
                                                     const ProgressCallbacks& callbacks = {}) const;
    /// Returns the snapshot with the image features that `config` reads, if any.
    Dataset getDataset(const TrainingConfig& config, const ProgressCallbacks& callbacks = {}) const;
    /// Hashes the image features that `config` reads, for `Run::featureFingerprint`. Empty if it reads none.
    std::string computeFingerprint(const TrainingConfig& config, const ProgressCallbacks& callbacks = {}) const;
    /// Returns false if the image features that `run` was trained on have changed since.
    bool hasCurrentFeatures(const Run& run, const ProgressCallbacks& callbacks = {}) const;

private:
    Dataset getBackboneDataset(const std::string& backboneName, const ProgressCallbacks& callbacks) const;

    std::shared_ptr<const WorkspaceData> data_;
    Dataset datasetWithoutImages_;
    mutable std::mutex mutex_;
    mutable std::map<std::string, Dataset> datasetsByBackbone_;
};

} // namespace goeswith
