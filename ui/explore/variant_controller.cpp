#include "ui/explore/variant_controller.h"

#include "app/services/training/training_configs.h"
#include "core/models/registry/model_registry.h"

#include <ranges>

namespace goeswith {

std::vector<Run> VariantController::getShownRuns() const {
    std::vector<TrainingConfig> configs = pinnedConfigs_;
    if (!isPinned()) {
        configs.push_back(config_);
    }
    std::vector<Run> runs;
    for (const TrainingConfig& config : configs) {
        if (const Run* run = findRun(config)) {
            runs.push_back(*run);
        }
    }
    return runs;
}

std::vector<ToggleState> VariantController::getToggles() const {
    const std::vector<Parameter>& parameters = findModel(config_.modelName).parameters;
    const auto isEnabledLoss = [this](const Parameter& parameter) {
        return parameter.group == Parameter::Group::Loss && parameter.isEnabledIn(config_);
    };
    const auto enabledLossCount = std::ranges::count_if(parameters, isEnabledLoss);
    std::vector<ToggleState> toggles;
    for (const auto group : {Parameter::Group::Loss, Parameter::Group::Input, Parameter::Group::Step}) {
        for (const Parameter& parameter : parameters) {
            if (parameter.group == group) {
                const auto disabledReason = getContext()->getData().getDisabledReason(parameter.key);
                toggles.push_back({.parameter = &parameter,
                                   .isChecked = parameter.isEnabledIn(config_) && !disabledReason,
                                   .disabledReason = disabledReason,
                                   .isLastLoss = isEnabledLoss(parameter) && enabledLossCount == 1});
            }
        }
    }
    return toggles;
}

void VariantController::setConfig(const TrainingConfig& config) {
    // Validates the name before any receiver of the signal looks it up.
    findModel(config.modelName);
    config_ = config;
    Q_EMIT configChanged();
}

void VariantController::removeUntrainedPins() {
    std::erase_if(pinnedConfigs_, [this](const TrainingConfig& config) { return findRun(config) == nullptr; });
}

void VariantController::selectInitialConfig(bool isReload) {
    TrainingConfig config =
        isReload && findRun() != nullptr ? config_ : makeTrainingConfig(getContext()->getData(), defaultModelName);
    if (findRun(config) == nullptr) {
        for (const Run& run : std::views::reverse(getRuns())) {
            if (findModel(run.config.modelName).family == ModelDefinition::Family::Complements) {
                config = run.config;
                break;
            }
        }
    }
    setConfig(config);
}

void VariantController::selectConfig(const TrainingConfig& config) {
    setConfig(config);
    if (findRun() == nullptr) {
        train();
    }
    Q_EMIT selectionChanged();
}

void VariantController::selectModel(const std::string& modelName) {
    Json overrides = Json::object();
    if (config_.settings.contains(setting::backbone) &&
        findModel(modelName).findParameter(setting::backbone) != nullptr) {
        overrides[setting::backbone] = config_.getBackboneName();
    }
    selectConfig(makeTrainingConfig(getContext()->getData(), modelName, overrides, config_.randomSeed, config_.refit));
}

void VariantController::selectToggle(const std::string& key, bool isChecked) {
    selectConfig(config_.withSetting(key, isChecked));
}

void VariantController::pin() {
    if (findRun() != nullptr && !isPinned()) {
        pinnedConfigs_.push_back(config_);
        Q_EMIT selectionChanged();
    }
}

void VariantController::unpin(std::size_t index) {
    if (index < pinnedConfigs_.size()) {
        pinnedConfigs_.erase(pinnedConfigs_.begin() + index);
    }
    Q_EMIT selectionChanged();
}

void VariantController::train() {
    getSession().getRunList().train(config_, JobQueue::Priority::High);
}

void VariantController::trainAllVariants() {
    getSession().getRunList().trainVariants(config_);
}

} // namespace goeswith
