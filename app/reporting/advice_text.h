#pragma once

#include "core/report/data_advice.h"

#include <string>

// The English text for `DataAdvice`.

namespace goeswith {

/// States whether there is enough data to train on.
std::string describeVerdict(const DataAdvice& advice);

/// The verdict, followed by a bulleted line for each remedy.
std::string describeAdvice(const DataAdvice& advice);

} // namespace goeswith
