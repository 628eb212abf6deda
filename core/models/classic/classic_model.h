#pragma once

#include "core/models/classic/id_mapping.h"
#include "core/training/model_definition.h"

namespace goeswith {

/// The data that a model trains on. `Customers` and every later value imply customer histories.
enum class DataRequirement { None, Baskets, Customers, Ratings, Criteria, Departments };

/// The inputs of a classic model's fit function.
struct FitContext {
    const Dataset& dataset;
    const TrainingConfig& config;
    const ProgressCallbacks& callbacks;
};

/// The inputs of a classic model's load function. A recommender must not keep references to them.
struct LoadContext {
    const SafetensorsFile& file;
    const Dataset& dataset;
    const TrainingConfig& config;
    IdMapping idMapping = IdMapping(file, dataset);
};

struct ClassicModelInfo {
    std::string name;
    std::string summary;
    ModelDefinition::Family family = ModelDefinition::Family::Customers;
    DataRequirement requirement = DataRequirement::Customers;
};

/// Adds the model's tensors to `result.modelFile`, which already has the ids for `IdMapping`.
template <class... Options>
using ClassicFitFunction = std::function<void(const FitContext&, const Options&..., TrainingResult& result)>;
template <class... Options>
using ClassicLoadFunction = std::function<std::unique_ptr<Recommender>(const LoadContext&, const Options&...)>;

/// Makes a registry entry with the steps that all classic models share: it checks `info.requirement`, stores the ids,
/// calls `fit`, and computes the validation NDCG@10. A `Family::Neighbors` model also gets the `by_customer` parameter.
ModelDefinition defineClassicModel(ClassicModelInfo info, std::vector<Parameter> parameters, ClassicFitFunction<> fit,
                                   ClassicLoadFunction<> load);

/// Like the overload above, but passes `fit` and `load` the options that `schema` parses from the run's settings.
template <class Options>
ModelDefinition defineClassicModel(ClassicModelInfo info, const ParameterSchema<Options>& schema,
                                   const Options& defaults, std::type_identity_t<ClassicFitFunction<Options>> fit,
                                   std::type_identity_t<ClassicLoadFunction<Options>> load) {
    return defineClassicModel(
        std::move(info), schema.getParameters(defaults),
        [schema, defaults, fit = std::move(fit)](const FitContext& context, TrainingResult& result) {
            fit(context, schema.parse(context.config, defaults), result);
        },
        [schema, defaults, load = std::move(load)](const LoadContext& context) {
            return load(context, schema.parse(context.config, defaults));
        });
}

/// The name of `missingData` in error messages, such as "ratings on several criteria".
std::string_view getMissingDataName(MissingData missingData);

} // namespace goeswith
