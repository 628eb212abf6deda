#include "core/training/model_definition.h"

#include "core/util/error.h"
#include "core/util/strings.h"

#include <format>

namespace goeswith {

const Parameter* ModelDefinition::findParameter(std::string_view key) const {
    const auto parameter = std::ranges::find(parameters, key, &Parameter::key);
    return parameter == parameters.end() ? nullptr : &*parameter;
}

Json ModelDefinition::resolveSettings(const Json& overrides) const {
    Json settings = Json::object();
    std::vector<std::string> keys;
    bool hasLoss = false;
    bool hasEnabledLoss = false;
    for (const Parameter& parameter : parameters) {
        const Json& value = settings[parameter.key] = overrides.contains(parameter.key)
                                                          ? parameter.parseValue(overrides.at(parameter.key))
                                                          : parameter.defaultValue;
        keys.push_back(parameter.key);
        if (parameter.group == Parameter::Group::Loss) {
            hasLoss = true;
            hasEnabledLoss = hasEnabledLoss || value.get<bool>();
        }
    }
    for (const auto& [key, value] : overrides.items()) {
        if (!settings.contains(key)) {
            throw InputError(std::format("{} has no setting \"{}\". It has: {}.", name, key, joinStrings(keys, ", ")));
        }
    }
    if (hasLoss && !hasEnabledLoss) {
        throw InputError("One loss must stay on.");
    }
    return settings;
}

} // namespace goeswith
