#pragma once

#include "app/workspace/workspace_data.h"

namespace goeswith {

/// Returns a sentence such as "This catalog has no prices."
std::string describeDisabledReason(DisabledReason reason);

} // namespace goeswith
