#include "app/services/training/training_configs.h"

#include "core/models/registry/model_registry.h"
#include "core/util/strings.h"
#include "core/vision/backbone.h"

#include <format>

namespace goeswith {
namespace {

/// Above this item count, the default model is made smaller so that it fits in a laptop's memory.
constexpr ItemIndex largeCatalogItemCount = 250'000;

/// Defaults to a transfer from the first named department to the last, or the reverse if `overrides` imply that.
void addDefaultDepartments(const std::vector<std::string>& departments, Json& overrides) {
    std::string source = departments[1];
    std::string target = departments.back();
    if (overrides.value(setting::sourceDepartment, "") == target ||
        overrides.value(setting::targetDepartment, "") == source) {
        std::swap(source, target);
    }
    overrides.emplace(setting::sourceDepartment, source);
    overrides.emplace(setting::targetDepartment, target);
}

std::string describeSetting(const std::string& key, const Json& value) {
    if (value.is_boolean()) {
        return (value.get<bool>() ? "with " : "no ") + key;
    }
    if (!value.is_string()) {
        return key + " " + value.dump();
    }
    return key == setting::backbone ? value.get<std::string>() : key + " " + value.get<std::string>();
}

/// Appends a copy of the first variant with `overrides` applied, unless they change nothing.
void addVariant(std::vector<ConfigVariant>& variants, const std::string& label, const Json& overrides) {
    TrainingConfig config = variants.front().config;
    config.settings.update(overrides);
    if (config != variants.front().config) {
        variants.push_back({.label = label, .config = std::move(config)});
    }
}

} // namespace

TrainingConfig makeTrainingConfig(const WorkspaceData& data, const std::string& modelName, Json overrides,
                                  std::int64_t randomSeed, bool refit) {
    const ModelDefinition& definition = findModel(modelName);
    if (definition.findParameter(setting::backbone) != nullptr) {
        const Json& backboneName = *overrides.emplace(setting::backbone, data.getDefaultBackbone()).first;
        if (backboneName != importedBackboneName) {
            // Throws for an unknown name.
            findBackbone(backboneName.get<std::string>());
        }
    }
    if (modelName == defaultModelName && data.getCatalog().size() > largeCatalogItemCount) {
        overrides.emplace(setting::ensembleSize, 2);
        overrides.emplace(setting::embeddingSize, 64);
    }
    const InteractionHistory& history = data.getSnapshot().history;
    if (definition.findParameter(setting::byCustomer) != nullptr) {
        overrides.emplace(setting::byCustomer, !history.empty());
    }
    if (definition.findParameter(setting::targetDepartment) != nullptr && history.departments.size() > 2) {
        addDefaultDepartments(history.departments, overrides);
    }
    return {.modelName = modelName,
            .settings = definition.resolveSettings(overrides),
            .randomSeed = randomSeed,
            .refit = refit};
}

TrainingConfig makeDefaultRefitConfig(const WorkspaceData& data, Json overrides, std::int64_t randomSeed) {
    TrainingConfig config = makeTrainingConfig(data, defaultModelName, overrides, randomSeed, true);
    const CatalogSnapshot& snapshot = data.getSnapshot();
    if (snapshot.hasCoOccurrences() && overrides.empty() && !hasComplementLabels(snapshot, config)) {
        return makeTrainingConfig(data, fallbackModelName, std::move(overrides), randomSeed, true);
    }
    return config;
}

std::string describeConfig(const WorkspaceData& data, const TrainingConfig& config) {
    const Json defaults = makeTrainingConfig(data, config.modelName).settings;
    std::vector<std::string> parts{config.modelName};
    for (const Parameter& parameter : findModel(config.modelName).parameters) {
        const Json value = config.settings.value(parameter.key, parameter.defaultValue);
        if (value != defaults.at(parameter.key)) {
            parts.push_back(describeSetting(parameter.key, value));
        }
    }
    if (config.randomSeed != 1) {
        parts.push_back(std::format("seed {}", config.randomSeed));
    }
    if (config.refit) {
        parts.emplace_back("refit");
    }
    return joinStrings(parts, ", ");
}

std::vector<ConfigVariant> listLossVariants(const TrainingConfig& base) {
    std::vector<ConfigVariant> variants{{.label = base.modelName, .config = base}};
    const auto addLosses = [&](const char* label, bool triplet, bool cycle, bool classifier) {
        addVariant(
            variants, label,
            {{setting::tripletLoss, triplet}, {setting::cycleLoss, cycle}, {setting::classifierLoss, classifier}});
    };
    if (base.settings.contains(setting::cycleLoss)) {
        addLosses("triplet alone", true, false, false);
        addLosses("triplet + cycle", true, true, false);
        addLosses("triplet + classifier", true, false, true);
        addLosses("classifier + cycle", false, true, true);
        addLosses("all three losses", true, true, true);
    }
    return variants;
}

std::vector<ConfigVariant> listAblationVariants(const WorkspaceData& data, const TrainingConfig& base) {
    std::vector<ConfigVariant> variants = listLossVariants(base);
    for (const Parameter& parameter : findModel(base.modelName).parameters) {
        const bool isToggle = parameter.group == Parameter::Group::Input || parameter.group == Parameter::Group::Step;
        if (isToggle && !data.getDisabledReason(parameter.key)) {
            addVariant(variants, "no " + toLowerCase(parameter.label), {{parameter.key, false}});
        }
    }
    return variants;
}

} // namespace goeswith
