#include "core/training/training_config.h"

#include <format>
#include <stdexcept>

namespace goeswith {

std::optional<std::string> TrainingConfig::getTargetDepartment() const {
    if (!settings.contains(setting::targetDepartment)) {
        return std::nullopt;
    }
    return settings.at(setting::targetDepartment).get<std::string>();
}

TrainingConfig TrainingConfig::withSetting(const std::string& key, Json value) const {
    if (!settings.contains(key)) {
        throw std::logic_error(std::format("withSetting: model {} has no setting \"{}\".", modelName, key));
    }
    TrainingConfig config = *this;
    config.settings[key] = std::move(value);
    return config;
}

void to_json(Json& json, const TrainingConfig& config) {
    json["model"] = config.modelName;
    json["settings"] = config.settings;
    json["seed"] = config.randomSeed;
    json["refit"] = config.refit;
}

void from_json(const Json& json, TrainingConfig& config) {
    json.at("model").get_to(config.modelName);
    config.settings = json.at("settings");
    json.at("seed").get_to(config.randomSeed);
    json.at("refit").get_to(config.refit);
}

} // namespace goeswith
