#pragma once

#include "core/links/link_merge.h"

#include <string>

namespace goeswith {

/// The phrase that an export preview shows beside a removed link, such as "no longer approved".
std::string describeRemovalReason(RemovalReason reason);

} // namespace goeswith
