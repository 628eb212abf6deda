#pragma once

#include "app/workspace/workspace_data.h"

namespace goeswith {

/// Validates `overrides` and completes them with the model's defaults. The defaults for the backbone, the model size,
/// the split and the departments depend on `data`. Throws InputError for an unknown model, key or value.
TrainingConfig makeTrainingConfig(const WorkspaceData& data, const std::string& modelName,
                                  Json overrides = Json::object(), std::int64_t randomSeed = 1, bool refit = false);

/// Returns the default model's config for training on all labels. Without `overrides`, it selects `fallbackModelName`
/// if items co-occur but never across two categories.
TrainingConfig makeDefaultRefitConfig(const WorkspaceData& data, Json overrides = Json::object(),
                                      std::int64_t randomSeed = 1);

/// Returns the model name and the settings that differ from the defaults, such as "alcir, no cycle, seed 2".
std::string describeConfig(const WorkspaceData& data, const TrainingConfig& config);

/// A config with its label in tables and menus.
struct ConfigVariant {
    std::string label;
    TrainingConfig config;
};

/// Returns `base`, followed by the other loss combinations of the paper's ablation (Table 4).
std::vector<ConfigVariant> listLossVariants(const TrainingConfig& base);

/// Returns `listLossVariants`, followed by one variant for each enabled input or step that has an effect on `data`,
/// with that parameter disabled.
std::vector<ConfigVariant> listAblationVariants(const WorkspaceData& data, const TrainingConfig& base);

} // namespace goeswith
