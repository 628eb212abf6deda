#include "app/workspace/model_provenance.h"

#include "app/workspace/workspace_data.h"
#include "core/models/registry/model_registry.h"
#include "core/util/error.h"
#include "core/util/random.h"

#include <format>

namespace goeswith {
namespace {

// Keys of a model file's metadata.
constexpr auto seenItemsKey = "seen";
constexpr auto imageCountKey = "photos";
constexpr auto featureChecksumsKey = "feature_witnesses";

/// The number of items whose imported features are recorded by checksum.
constexpr std::size_t maxFeatureChecksumCount = 16;

std::uint64_t computeFeatureChecksum(std::span<const float> features) {
    return computeStableHash({reinterpret_cast<const char*>(features.data()), features.size_bytes()});
}

} // namespace

void recordProvenance(const Dataset& dataset, const TrainingConfig& config, SafetensorsFile& modelFile) {
    const Catalog& catalog = dataset.getCatalog();
    const bool isImported = config.getBackboneName() == importedBackboneName;
    const bool isScoredByItem = !config.refit && !findModel(config.modelName).isCustomerModel(config);
    Json seenIds = Json::array();
    Json checksums = Json::object();
    for (const ItemIndex item : catalog.getItemsUpTo(DataSplit::Validation)) {
        if (isScoredByItem) {
            seenIds.push_back(catalog[item].id);
        }
        if (isImported && checksums.size() < maxFeatureChecksumCount && !dataset.imageFeatures->getRow(item).empty()) {
            checksums[catalog[item].id] = computeFeatureChecksum(dataset.imageFeatures->getRow(item));
        }
    }
    modelFile.document[seenItemsKey] = std::move(seenIds);
    modelFile.document[imageCountKey] = dataset.imageFeatures->countItems();
    modelFile.document[featureChecksumsKey] = std::move(checksums);
}

void validateFeatureProvenance(const Run& run, const SafetensorsFile& modelFile, const Dataset& dataset) {
    if (modelFile.document.value(imageCountKey, 0) > 0 && dataset.imageFeatures->countItems() == 0) {
        throw InputError(std::format("The run \"{}\" reads photos, and none of the catalog's can be read. If they have "
                                     "moved, locate them under Catalog, or with \"goeswith relink\".",
                                     run.name));
    }
    const Json checksums = modelFile.document.value(featureChecksumsKey, Json::object());
    for (const auto& [id, checksum] : checksums.items()) {
        const auto item = dataset.getCatalog().findItem(id);
        if (item && computeFeatureChecksum(dataset.imageFeatures->getRow(*item)) != checksum) {
            throw InputError(
                std::format("The run \"{}\" was trained on other imported features. Train it again.", run.name));
        }
    }
}

std::optional<std::string> findLeakedTestItem(const SafetensorsFile& modelFile, const Catalog& catalog) {
    for (const Json& value : modelFile.document.at(seenItemsKey)) {
        const auto& id = value.get_ref<const std::string&>();
        if (const auto item = catalog.findItem(id); item && catalog[*item].split == DataSplit::Test) {
            return id;
        }
    }
    return std::nullopt;
}

} // namespace goeswith
