#pragma once

#include "core/util/json.h"

#include <functional>
#include <string>

namespace goeswith {

/// One point of a training curve.
struct CurvePoint {
    /// `validationSeries`, or the name of a loss.
    std::string series;
    double epoch = 0;
    double value = 0;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(CurvePoint, series, epoch, value)

/// The name of the series that early stopping monitors.
inline constexpr auto validationSeries = "validation";

/// The callbacks through which a long-running task reports. The defaults do nothing.
struct ProgressCallbacks {
    /// `fraction` increases from 0 to 1 within each `stage`.
    std::function<void(const std::string& stage, double fraction)> onProgress = [](const std::string&, double) {};
    std::function<void(const CurvePoint&)> onCurvePoint = [](const CurvePoint&) {};
};

} // namespace goeswith
