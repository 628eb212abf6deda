#pragma once

#include "database/platforms/link_format.h"

namespace goeswith {

/// The CSV, xlsx and JSON formats, which list all links and belong to no platform.
std::vector<LinkFormat> makePlainLinkFormats();

} // namespace goeswith
