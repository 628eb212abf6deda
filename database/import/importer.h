#pragma once

#include "database/import/import_format.h"
#include "database/stores/workspace.h"

namespace goeswith {

/// Imports the files of `request` in one transaction, as one undoable edit. Items are added or updated, never deleted.
/// Invalid rows are skipped and reported. Throws InputError for an unusable file, and leaves the database unchanged.
ImportReport importFiles(Workspace& workspace, const ImportRequest& request, const ImportRegistry& registry);

/// Detects the format of `file` without importing it. `workspace`, which may be null, supplies saved column mappings.
TablePreview previewFile(Workspace* workspace, const Path& file, const ImportRegistry& registry);

} // namespace goeswith
