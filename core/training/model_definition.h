#pragma once

#include "core/ranking/recommender.h"
#include "core/serialization/safetensors_file.h"
#include "core/training/training_labels.h"
#include "core/util/progress.h"

namespace goeswith {

struct TrainingResult {
    SafetensorsFile modelFile;
    /// NDCG@10; empty if there were no validation queries.
    std::optional<double> validationNdcg;
    int epochCount = 0;
    /// Stored as `Run::note`.
    std::string note = {};
};

/// A kind of data that a model requires and a catalog lacks.
enum class MissingData { Baskets, Customers, Ratings, Criteria, Departments };

/// One entry of the model registry: a model's name, parameters, and functions to train and load it.
struct ModelDefinition {
    /// What the model recommends: complements of an item, neighbors of an item or a customer, or items for a customer.
    enum class Family { Complements, Neighbors, Customers };

    std::string name;
    std::string summary;
    /// From `ParameterSchema::getParameters`.
    std::vector<Parameter> parameters;
    std::function<TrainingResult(const Dataset&, const TrainingConfig&, const ProgressCallbacks&)> fit;
    /// Makes a recommender from `TrainingResult::modelFile`. The dataset may have items that training did not.
    std::function<std::unique_ptr<Recommender>(const SafetensorsFile&, const Dataset&, const TrainingConfig&)> load;
    Family family = Family::Complements;
    std::function<std::optional<MissingData>(const CatalogSnapshot&)> findMissingData = [](const CatalogSnapshot&) {
        return std::nullopt;
    };

    /// These two replace `load` where loading time grows with the catalog. `prepare` turns the model file into a
    /// cache file once. `open` makes a recommender from that cache, or returns null if the catalog has changed so
    /// that `prepare` must run again.
    std::function<SafetensorsFile(const SafetensorsFile&, const Dataset&, const TrainingConfig&)> prepare;
    std::function<std::unique_ptr<Recommender>(const SafetensorsFile&, const Dataset&, const TrainingConfig&)> open;

    bool recommendsForItems() const { return family != Family::Customers; }
    /// Whether `config` trains on customers' histories, split by time, and is evaluated on them.
    bool isCustomerModel(const TrainingConfig& config) const {
        return family == Family::Customers || config.isSplitByCustomer();
    }

    /// Returns null if the model has no parameter `key`.
    const Parameter* findParameter(std::string_view key) const;
    /// Returns a value for every parameter: that of `overrides`, which may be text, or the default.
    /// Throws InputError for an unknown key or an invalid value.
    Json resolveSettings(const Json& overrides) const;
};

} // namespace goeswith
