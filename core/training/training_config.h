#pragma once

#include "core/data/catalog.h"
#include "core/util/json.h"

#include <cstdint>
#include <optional>
#include <string>

namespace goeswith {

/// Keys of the settings that code outside a model reads or overrides.
namespace setting {
inline constexpr auto backbone = "backbone";
inline constexpr auto byCustomer = "by_customer";
inline constexpr auto category = "category";
inline constexpr auto classifierLoss = "classifier";
inline constexpr auto cycleLoss = "cycle";
inline constexpr auto embeddingSize = "dimensions";
inline constexpr auto ensemble = "ensemble";
inline constexpr auto ensembleSize = "members";
inline constexpr auto epochs = "epochs";
inline constexpr auto factorCount = "factors";
inline constexpr auto image = "photo";
inline constexpr auto jointCriteria = "joint";
inline constexpr auto labelShare = "label_share";
inline constexpr auto pca = "reduce";
inline constexpr auto price = "price";
inline constexpr auto reranker = "blend";
inline constexpr auto sourceDepartment = "source";
inline constexpr auto targetDepartment = "target";
inline constexpr auto text = "text";
inline constexpr auto transfer = "transfer";
inline constexpr auto tripletLoss = "triplet";
inline constexpr auto wordVectors = "word_vectors";
} // namespace setting

/// Everything that determines a training run, given its data. Equal configs identify the same run.
struct TrainingConfig {
    /// `ModelDefinition::name`.
    std::string modelName;
    /// The stored form of the model's options: a value for each `Parameter::key`. A model reads it through its
    /// `ParameterSchema`, and other code through the accessors below.
    Json settings = Json::object();
    std::int64_t randomSeed = 1;
    /// Whether the run also trains on the validation and test splits.
    bool refit = false;

    bool operator==(const TrainingConfig&) const = default;

    DataSplit getLastTrainingSplit() const { return refit ? DataSplit::Test : DataSplit::Train; }

    // Each accessor returns false, an empty string or the stated value if the model lacks the setting.
    bool usesImages() const { return settings.value(setting::image, false); }
    bool usesReranker() const { return settings.value(setting::reranker, false); }
    bool isSplitByCustomer() const { return settings.value(setting::byCustomer, false); }
    std::string getBackboneName() const { return settings.value(setting::backbone, ""); }
    /// The fraction of the training labels that is kept; 1 by default.
    float getLabelShare() const { return settings.value(setting::labelShare, 1.0F); }
    std::optional<std::string> getTargetDepartment() const;

    /// Returns a copy with `key` set to `value`. Throws std::logic_error if the model has no setting `key`.
    TrainingConfig withSetting(const std::string& key, Json value) const;
};

void to_json(Json& json, const TrainingConfig& config);
void from_json(const Json& json, TrainingConfig& config);

} // namespace goeswith
