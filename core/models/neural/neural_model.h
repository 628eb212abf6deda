#pragma once

#include "core/models/neural/network.h"
#include "core/training/model_definition.h"

namespace goeswith {

/// Adds the shared training loop, cache and recommender to `definition`.
ModelDefinition completeNeuralModel(ModelDefinition definition,
                                    const std::function<NetworkSpec(const TrainingConfig&)>& makeSpec);

/// Defines a model from a `Network` subclass with the constructor (const Options&, const InputShape&).
/// `Options` is `NetworkOptions` or derives from it, and `defaults` gives the default of each parameter.
template <class NetworkType, class Options>
ModelDefinition defineNeuralModel(const std::string& name, const std::string& summary,
                                  const ParameterSchema<Options>& schema, const Options& defaults = {}) {
    std::vector<Parameter> parameters = schema.getParameters(defaults);
    std::ranges::stable_sort(parameters, {}, &Parameter::group);
    return completeNeuralModel({.name = name, .summary = summary, .parameters = std::move(parameters)},
                               [schema](const TrainingConfig& config) {
                                   const Options options = schema.parse(config);
                                   return NetworkSpec{.options = options,
                                                      .createNetwork = [options](const InputShape& shape) {
                                                          return std::make_shared<NetworkType>(options, shape);
                                                      }};
                               });
}

/// Returns the models of the registry in this directory's CMakeLists.txt, from which it is generated.
std::vector<ModelDefinition> defineNeuralModels();

} // namespace goeswith
