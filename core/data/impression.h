#pragma once

#include <optional>
#include <string>

namespace goeswith {

/// One logged display of an item, for the off-policy evaluation of bandits.
struct Impression {
    std::string itemId;
    bool clicked = false;
    /// The probability with which the logging policy selected this item.
    std::optional<double> propensity;
};

} // namespace goeswith
