#pragma once

#include "core/training/model_definition.h"

namespace goeswith {

inline constexpr auto defaultModelName = "alcir-plus";
/// Replaces the default where there are no labels for a network. Its published lists use the link score alone.
inline constexpr auto fallbackModelName = "popularity";
inline constexpr auto paperModelName = "alcir";

/// Returns the neural models, then the classic ones. Loads LibTorch.
const std::vector<ModelDefinition>& getModels();

/// Throws InputError if there is no model `name`. Loads LibTorch unless the model is a classic one.
const ModelDefinition& findModel(std::string_view name);

} // namespace goeswith
