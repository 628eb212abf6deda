#pragma once

#include "core/training/parameter.h"

#include <algorithm>
#include <format>
#include <type_traits>

namespace goeswith {

/// Binds the members of a model's options struct to their `Parameter`s, so that each key is spelled once and the
/// model reads typed fields. A member is a bool, int, float, double, std::string, or an enum whose values are
/// named by `Parameter::choices`. Default values are the struct's member initializers.
///
///     struct KnnOptions { int neighborCount = 50; };
///     auto schema = ParameterSchema<KnnOptions>().add(
///         &KnnOptions::neighborCount, {.key = "k", .label = "Neighbours", .minValue = 1, .maxValue = 1000});
///     KnnOptions options = schema.parse(config);
template <class Options>
class ParameterSchema {
public:
    /// Appends a parameter for a member of `Options` or of one of its base classes.
    template <class Value, class Owner>
    ParameterSchema& add(Value Owner::* member, const Parameter& parameter) {
        fields_.push_back({
            .parameter = parameter,
            .getValue = [member](const Options& options,
                                 const Parameter& self) { return toJson(options.*member, self); },
            .setValue = [member](Options& options, const Json& value,
                                 const Parameter& self) { options.*member = fromJson<Value>(value, self); },
        });
        return *this;
    }

    /// Marks the last added parameter as having no effect unless `predicate` holds, so that tuning skips it.
    ParameterSchema& activateIf(std::function<bool(const Options&)> predicate) {
        fields_.back().isActive = std::move(predicate);
        return *this;
    }

    /// Appends the parameters of a base class of `Options`.
    template <class Base>
    ParameterSchema& include(const ParameterSchema<Base>& schema) {
        return includePart(schema, [](auto& options) -> auto& { return options; });
    }

    /// Appends the parameters of a nested options struct.
    template <class Part>
    ParameterSchema& include(Part Options::* member, const ParameterSchema<Part>& schema) {
        return includePart(schema, [member](auto& options) -> auto& { return options.*member; });
    }

    /// Returns the parameters in the order of addition, with `Parameter::defaultValue` taken from `defaults`.
    std::vector<Parameter> getParameters(const Options& defaults = {}) const {
        std::vector<Parameter> parameters;
        for (const Field& field : fields_) {
            Parameter& parameter = parameters.emplace_back(field.parameter);
            parameter.defaultValue = field.getValue(defaults, parameter);
            parameter.isActive = [](const TrainingConfig&) { return true; };
            if (field.isActive) {
                parameter.isActive = [schema = *this, predicate = field.isActive](const TrainingConfig& config) {
                    return predicate(schema.parse(config));
                };
            }
        }
        return parameters;
    }

    /// Reads `config.settings` into `options`. A run stored before an option existed keeps that member's value.
    Options parse(const TrainingConfig& config, Options options = {}) const {
        for (const Field& field : fields_) {
            if (const auto value = config.settings.find(field.parameter.key); value != config.settings.end()) {
                field.setValue(options, *value, field.parameter);
            }
        }
        return options;
    }

private:
    template <class>
    friend class ParameterSchema;

    struct Field {
        Parameter parameter;
        std::function<Json(const Options&, const Parameter&)> getValue;
        std::function<void(Options&, const Json&, const Parameter&)> setValue;
        std::function<bool(const Options&)> isActive = {};
    };

    template <class Part, class Projection>
    ParameterSchema& includePart(const ParameterSchema<Part>& schema, Projection getPart) {
        for (const auto& field : schema.fields_) {
            fields_.push_back({
                .parameter = field.parameter,
                .getValue = [get = field.getValue, getPart](
                                const Options& options, const Parameter& self) { return get(getPart(options), self); },
                .setValue = [set = field.setValue,
                             getPart](Options& options, const Json& value,
                                      const Parameter& self) { set(getPart(options), value, self); },
            });
            if (field.isActive) {
                activateIf([predicate = field.isActive, getPart](const Options& options) {
                    return predicate(getPart(options));
                });
            }
        }
        return *this;
    }

    template <class Value>
    static Json toJson(const Value& value, const Parameter& parameter) {
        if constexpr (std::is_enum_v<Value>) {
            return parameter.choices.at(static_cast<std::size_t>(value));
        } else if constexpr (std::is_same_v<Value, float>) {
            // The shortest decimal form stores 0.1F as 0.1, which equals the value that a user types.
            return Json::parse(std::format("{}", value)).template get<double>();
        } else {
            return value;
        }
    }

    template <class Value>
    static Value fromJson(const Json& value, const Parameter& parameter) {
        if constexpr (std::is_enum_v<Value>) {
            Parameter choiceParameter = parameter;
            choiceParameter.defaultValue = "";
            const auto name = choiceParameter.parseValue(value).template get<std::string>();
            return static_cast<Value>(std::ranges::find(parameter.choices, name) - parameter.choices.begin());
        } else {
            return value.template get<Value>();
        }
    }

    std::vector<Field> fields_;
};

} // namespace goeswith
