#pragma once

#include "core/data/import_report.h"
#include "database/stores/workspace.h"

namespace goeswith {

/// Fills the count fields of an `ImportReport` at the end of an import. To keep a small import into a large workspace
/// fast, it creates the indexes that imports use, and reuses cached counts for the tables that this connection has not
/// modified.
ImportReport countWorkspaceContents(Workspace& workspace);
/// Discards the cached counts. Call it after changing sets, orders or customers outside an import.
void invalidateTableCounts(Workspace& workspace);

/// The distinct non-empty categories, as imported.
std::vector<std::string> loadCategoryNames(Workspace& workspace);

} // namespace goeswith
