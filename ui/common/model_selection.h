#pragma once

#include "ui/common/session.h"

namespace goeswith {

/// The state of a `ModelRunView`: the models that the data supports, the selected one, and its run.
class ModelSelection {
public:
    ModelSelection(Session& session, std::vector<ModelDefinition::Family> families);

    /// Lists the models of the families that the open workspace has data for. The selected model stays selected if
    /// it is listed; otherwise the first is selected.
    void reloadModels();
    const std::vector<const ModelDefinition*>& getModels() const { return models_; }
    /// An index into `getModels`; -1 if that is empty.
    int getSelectedIndex() const { return selectedIndex_; }

    /// Selects the default configuration of a model, refitted on all data, and queues its training if it has no run.
    void selectModel(int index);
    /// Selects exactly `config`. Returns false, and changes nothing, if its model is not listed.
    bool selectConfig(const TrainingConfig& config);

    /// Requires a selected model.
    TrainingConfig getConfig() const;
    /// Returns null if the selected configuration has no run.
    const Run* getRun() const;
    /// Queues the selected configuration with high priority.
    void train();

private:
    int findModelIndex(const std::string& name) const;

    Session& session_;
    std::vector<ModelDefinition::Family> families_;
    std::vector<const ModelDefinition*> models_;
    int selectedIndex_ = -1;
    std::optional<TrainingConfig> explicitConfig_;
};

} // namespace goeswith
