#pragma once

#include "ui/common/view_controller.h"

namespace goeswith {

/// The state of one ablation toggle of the selected config.
struct ToggleState {
    /// Points into the model registry.
    const Parameter* parameter = nullptr;
    bool isChecked = false;
    /// Set if the option has no effect in this catalog.
    std::optional<DisabledReason> disabledReason;
    /// Whether it is the only loss that is on, which must stay on.
    bool isLastLoss = false;

    bool isEnabled() const { return !disabledReason && !isLastLoss; }
};

/// Holds the model variants that Explore compares: the selected `TrainingConfig` and the pinned ones.
class VariantController : public ViewController {
    Q_OBJECT

public:
    using ViewController::ViewController;

    /// False until `selectInitialConfig` has been called.
    bool hasConfig() const { return !config_.modelName.empty(); }
    const TrainingConfig& getConfig() const { return config_; }
    const std::vector<TrainingConfig>& getPinnedConfigs() const { return pinnedConfigs_; }
    bool isPinned() const { return std::ranges::contains(pinnedConfigs_, config_); }
    /// The latest run of the selected config, or null.
    const Run* findRun() const { return findRun(config_); }
    /// The runs of the pinned configs, then that of the selected one. Configs without a run are omitted.
    std::vector<Run> getShownRuns() const;
    /// The losses, then the inputs, then the steps of the selected model.
    std::vector<ToggleState> getToggles() const;

    /// Replaces the selected config without training it. Throws InputError if its model is unknown.
    void setConfig(const TrainingConfig& config);
    void setPinnedConfigs(std::vector<TrainingConfig> configs) { pinnedConfigs_ = std::move(configs); }
    void removeUntrainedPins();
    /// Selects the first of these that has a run: the current config if `isReload`, the default model, the newest
    /// complement run. If none has, it selects the default model.
    void selectInitialConfig(bool isReload);

    /// @name User actions
    /// The `select` functions queue the new config for training if it has no run.
    /// @{
    void selectConfig(const TrainingConfig& config);
    /// Selects the defaults of `modelName`, but keeps the backbone, the random seed and `refit`.
    void selectModel(const std::string& modelName);
    void selectToggle(const std::string& key, bool isChecked);
    void pin();
    void unpin(std::size_t index);
    void train();
    void trainAllVariants();
    /// @}

Q_SIGNALS:
    void configChanged();
    /// A user action has changed the selected config or the pinned ones.
    void selectionChanged();

private:
    const Run* findRun(const TrainingConfig& config) const { return getSession().getRunList().findLatestRun(config); }

    TrainingConfig config_;
    std::vector<TrainingConfig> pinnedConfigs_;
};

} // namespace goeswith
