#pragma once

#include "app/workspace/model_cache.h"
#include "app/workspace/rule_repository.h"

namespace goeswith {

/// Owns the parts of one open workspace. It stays at the revision that it was opened at; after an import, or an edit
/// that changes the catalog, construct a new one. Every part is thread-safe.
class WorkspaceContext {
public:
    explicit WorkspaceContext(const Path& directory)
        : data_(std::make_shared<const WorkspaceData>(directory)),
          ruleRepository_(std::make_unique<RuleRepository>(data_)), featureProvider_(data_),
          modelCache_(data_, featureProvider_) {}

    const WorkspaceData& getData() const { return *data_; }
    RuleRepository& getRuleRepository() const { return *ruleRepository_; }
    const FeatureProvider& getFeatureProvider() const { return featureProvider_; }
    const ModelCache& getModelCache() const { return modelCache_; }

    // Shorthands for the most frequent accessors of the parts.
    const Path& getDirectory() const { return data_->getDirectory(); }
    const CatalogSnapshot& getSnapshot() const { return data_->getSnapshot(); }
    const Catalog& getCatalog() const { return data_->getCatalog(); }
    std::shared_ptr<const RuleSet> getRules() const { return ruleRepository_->getRules(); }

private:
    std::shared_ptr<const WorkspaceData> data_;
    std::unique_ptr<RuleRepository> ruleRepository_;
    FeatureProvider featureProvider_;
    ModelCache modelCache_;
};

} // namespace goeswith
