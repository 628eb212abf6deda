#pragma once

#include "core/util/json.h"

#include <string>
#include <vector>

namespace goeswith {

/// `busy WORKSPACE import|embed|train|review|export [PATH]`: performs that action in a window, for faults.py to kill.
/// Prints "started" first and, for `review`, each item id once its verdict is stored. Returns true when all jobs have
/// finished.
Json runBusyWindow(const std::vector<std::string>& arguments);

} // namespace goeswith
