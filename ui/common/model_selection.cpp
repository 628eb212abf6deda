#include "ui/common/model_selection.h"

#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "core/models/registry/model_registry.h"

namespace goeswith {

ModelSelection::ModelSelection(Session& session, std::vector<ModelDefinition::Family> families)
    : session_(session), families_(std::move(families)) {}

void ModelSelection::reloadModels() {
    const std::string previousName = selectedIndex_ >= 0 ? models_[selectedIndex_]->name : "";
    const auto& context = session_.getContext();
    models_.clear();
    explicitConfig_.reset();
    for (const ModelDefinition::Family family : families_) {
        for (const ModelDefinition& model : goeswith::getModels()) {
            if (context && model.family == family && !model.findMissingData(context->getSnapshot())) {
                models_.push_back(&model);
            }
        }
    }
    selectedIndex_ = models_.empty() ? -1 : std::max(0, findModelIndex(previousName));
}

void ModelSelection::selectModel(int index) {
    selectedIndex_ = index;
    explicitConfig_.reset();
    if (getRun() == nullptr) {
        train();
    }
}

bool ModelSelection::selectConfig(const TrainingConfig& config) {
    const int index = findModelIndex(config.modelName);
    if (index < 0) {
        return false;
    }
    selectedIndex_ = index;
    explicitConfig_ = config;
    return true;
}

TrainingConfig ModelSelection::getConfig() const {
    if (explicitConfig_) {
        return *explicitConfig_;
    }
    return makeTrainingConfig(session_.getContext()->getData(), models_.at(selectedIndex_)->name, Json::object(),
                              /*randomSeed=*/1, /*refit=*/true);
}

const Run* ModelSelection::getRun() const {
    return selectedIndex_ >= 0 ? session_.getRunList().findLatestRun(getConfig()) : nullptr;
}

void ModelSelection::train() {
    session_.getRunList().train(getConfig(), JobQueue::Priority::High);
}

int ModelSelection::findModelIndex(const std::string& name) const {
    const auto model = std::ranges::find(models_, name, &ModelDefinition::name);
    return model == models_.end() ? -1 : static_cast<int>(model - models_.begin());
}

} // namespace goeswith
