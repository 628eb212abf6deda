#pragma once

#include "core/data/import_report.h"
#include "core/util/path.h"

namespace goeswith {

/// Generates the synthetic sample in the workspace's sample/ directory and imports it. Throws InputError if the
/// workspace holds another catalog.
ImportReport createSample(const Path& workspaceDirectory);

} // namespace goeswith
