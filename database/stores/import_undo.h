#pragma once

#include "database/sqlite/changeset.h"
#include "database/stores/workspace.h"

namespace goeswith {

/// Records an import as an SQLite changeset, so that it can be undone. Use it inside the import's transaction.
class ImportRecorder {
public:
    explicit ImportRecorder(Workspace& workspace);

    /// Replaces the stored changeset with this import's. Returns false, and keeps the stored one, if the import changed
    /// nothing.
    bool storeChanges();

private:
    Workspace& workspace_;
    /// Nullopt for an import into an empty workspace, which is undone by deleting all rows.
    std::optional<ChangeRecorder> recorder_;
};

/// Undoes the last import, or redoes it if it is undone. Requires a write transaction.
void toggleLastImport(Workspace& workspace);

} // namespace goeswith
