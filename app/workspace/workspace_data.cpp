#include "app/workspace/workspace_data.h"

#include "core/models/registry/model_registry.h"
#include "core/vision/backbone.h"
#include "database/stores/catalog_store.h"
#include "database/stores/workspace.h"

#include <format>

namespace goeswith {

WorkspaceData::WorkspaceData(const Path& directory) {
    Workspace workspace(directory);
    directory_ = workspace.getDirectory();
    const Transaction transaction(workspace.getConnection(), Transaction::Mode::Read);
    revision_ = workspace.getRevision();
    importedFeatureFingerprint_ = workspace.getProperty(featureFingerprintProperty);
    snapshot_ = std::make_shared<CatalogSnapshot>(loadSnapshot(workspace));
    isSample_ = !workspace.getProperty("sample").empty();

    const auto hasItem = [&](const auto& predicate) { return std::ranges::any_of(getCatalog().getItems(), predicate); };
    const bool hasImages = hasItem([](const Item& item) { return !item.image.empty() && !isUrl(item.image); });
    const bool hasFeatures = hasImportedFeatures(workspace);
    if (isSample_) {
        defaultBackbone_ = "colour";
    } else if (hasFeatures && !hasImages) {
        defaultBackbone_ = importedBackboneName;
    } else {
        defaultBackbone_ = getBackbones().front().name;
    }

    if (!hasImages && !hasFeatures) {
        disabledReasons_[setting::image] = disabledReasons_[setting::pca] = DisabledReason::NoImages;
    }
    if (!hasItem([](const Item& item) { return item.price.has_value(); })) {
        disabledReasons_[setting::price] = DisabledReason::NoPrices;
    }
    if (!hasItem([](const Item& item) { return !item.title.empty() || !item.attributes.empty(); })) {
        disabledReasons_[setting::text] = disabledReasons_[setting::wordVectors] = DisabledReason::NoText;
    }
}

bool WorkspaceData::isOutdated() const {
    return Workspace(directory_).getRevision() != revision_;
}

const std::string& WorkspaceData::getFingerprint() const {
    std::call_once(fingerprintFlag_, [this] { fingerprint_ = snapshot_->computeFingerprint(); });
    return fingerprint_;
}

std::string WorkspaceData::computeDecisionFingerprint(const TrainingConfig& config) const {
    // Models of other families train on review decisions only if there are no baskets, when pairs replace them.
    const ModelDefinition& definition = findModel(config.modelName);
    if (definition.family != ModelDefinition::Family::Complements &&
        (definition.isCustomerModel(config) || snapshot_->baskets.getRowCount() > 0)) {
        return {};
    }
    const ItemPairs approved = filterPairsUpTo(getCatalog(), snapshot_->approvedPairs, config.getLastTrainingSplit());
    const ItemPairs rejected = filterPairsUpTo(getCatalog(), snapshot_->rejectedPairs, config.getLastTrainingSplit());
    if (approved.empty() && rejected.empty()) {
        return {};
    }
    return std::format("{:016x}", hashPairs(rejected, hashPairs(approved, approved.size())));
}

bool WorkspaceData::isCurrent(const Run& run) const {
    return run.dataFingerprint == getFingerprint() &&
           (!usesImportedFeatures(run.config) || run.featureFingerprint == importedFeatureFingerprint_);
}

std::optional<DisabledReason> WorkspaceData::getDisabledReason(std::string_view parameterKey) const {
    const auto found = disabledReasons_.find(parameterKey);
    return found == disabledReasons_.end() ? std::nullopt : std::optional(found->second);
}

const PurchaseIndex& WorkspaceData::getPurchases() const {
    std::call_once(purchasesFlag_, [this] { purchases_ = std::make_unique<PurchaseIndex>(*snapshot_); });
    return *purchases_;
}

const DataAdvice& WorkspaceData::getAdvice() const {
    std::call_once(adviceFlag_, [this] { advice_ = assessTrainingData(*snapshot_); });
    return advice_;
}

const TextIndex& WorkspaceData::getWordIndex() const {
    std::call_once(wordIndexFlag_, [this] { wordIndex_ = std::make_unique<TextIndex>(getCatalog()); });
    return *wordIndex_;
}

std::shared_ptr<const LabelStatistics> WorkspaceData::getLabelStatistics(const TrainingConfig& config) const {
    const float labelShare = config.getLabelShare();
    const LabelSelection selection{
        .isRefit = config.refit, .labelShare = labelShare, .randomSeed = labelShare < 1 ? config.randomSeed : 0};
    const std::scoped_lock lock(labelStatisticsMutex_);
    auto& statistics = labelStatistics_[selection];
    if (!statistics) {
        statistics = std::make_shared<LabelStatistics>(getCatalog(), selectTrainingPairs(*snapshot_, config));
    }
    return statistics;
}

std::vector<ItemIndex> WorkspaceData::searchItems(std::string_view query, CategoryIndex category) const {
    std::vector<ItemIndex> items = query.empty() ? getCatalog().getAllItemIndices() : getWordIndex().findItems(query);
    if (category != noCategory) {
        std::erase_if(items, [&](ItemIndex item) { return getCatalog().getCategory(item) != category; });
    }
    return items;
}

bool usesImportedFeatures(const TrainingConfig& config) {
    return config.usesImages() && config.getBackboneName() == importedBackboneName;
}

} // namespace goeswith
