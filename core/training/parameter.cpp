#include "core/training/parameter.h"

#include "core/util/error.h"
#include "core/util/strings.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace goeswith {

Json Parameter::parseValue(const Json& value) const {
    std::string text = value.is_string() ? value.get<std::string>() : value.dump();
    if (defaultValue.is_string()) {
        if (!choices.empty() && !std::ranges::contains(choices, text)) {
            throw InputError(
                std::format("The setting {} is one of {}, not \"{}\".", key, joinStrings(choices, ", "), text));
        }
        return text;
    }
    if (defaultValue.is_boolean()) {
        const std::string lowerText = toLowerCase(text);
        const bool isOn = lowerText == "on" || lowerText == "true" || lowerText == "yes" || lowerText == "1";
        if (!isOn && lowerText != "off" && lowerText != "false" && lowerText != "no" && lowerText != "0") {
            throw InputError(std::format("The setting {} is on or off, not \"{}\".", key, text));
        }
        return isOn;
    }
    const bool isInteger = defaultValue.is_number_integer();
    const auto number = parseNumber(text);
    if (!number || *number < minValue || *number > maxValue || (isInteger && *number != std::round(*number))) {
        throw InputError(std::format("The setting {} is a {}number from {} to {}, not \"{}\".", key,
                                     isInteger ? "whole " : "", minValue, maxValue, text));
    }
    return isInteger ? Json(static_cast<int>(*number)) : Json(*number);
}

} // namespace goeswith
