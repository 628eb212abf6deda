#pragma once

#include "database/import/import_context.h"

namespace goeswith {

/// Marks the listings that are absent from the import, and merges the imported links with the stored ones. Call it
/// after all products are written. `fileTime` is the `getFileTime` of the import's oldest product file.
void synchronizeListings(ImportContext& import, std::int64_t fileTime);

} // namespace goeswith
