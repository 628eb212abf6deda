#pragma once

#include "core/training/training_config.h"

#include <functional>
#include <vector>

namespace goeswith {

/// Describes one option of a model. Its `--set` key, form field, toggle and stored value all derive from this.
struct Parameter {
    /// The first four groups hold booleans; Explore shows the first three as ablation toggles.
    enum class Group { Loss, Input, Step, Design, Tuning };

    std::string key;
    std::string label;
    std::string help;
    Group group = Group::Tuning;
    /// The inclusive range of a numeric option.
    double minValue = 0;
    double maxValue = 0;
    /// The values that hyperparameter search tries.
    std::vector<double> searchValues = {};
    /// The allowed values of a string option (empty allows any), or the names of an enum's values in order.
    std::vector<std::string> choices = {};

    /// Set by `ParameterSchema`. Its JSON type is the option's type.
    Json defaultValue = {};
    /// Set by `ParameterSchema`. Whether the option has any effect, given the config's other options.
    std::function<bool(const TrainingConfig&)> isActive = {};

    /// The value of a boolean option. Throws if `config` lacks it.
    bool isEnabledIn(const TrainingConfig& config) const { return config.settings.at(key).get<bool>(); }
    /// Converts `value`, which may be text, to the option's type. Throws InputError if it is invalid or out of range.
    Json parseValue(const Json& value) const;
};

} // namespace goeswith
