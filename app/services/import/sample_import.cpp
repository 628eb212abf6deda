#include "app/services/import/sample_import.h"

#include "app/sample/sample_generator.h"
#include "app/services/import/catalog_import.h"
#include "database/stores/catalog_store.h"
#include "database/stores/edit_store.h"
#include "database/stores/table_counts.h"

namespace goeswith {

ImportReport createSample(const Path& workspaceDirectory) {
    Workspace workspace(workspaceDirectory, Workspace::OpenMode::CreateIfMissing);
    if (workspace.getProperty("sample").empty() && countItems(workspace) > 0) {
        throw InputError(workspaceDirectory.string() +
                         " already holds a catalog. Create the sample in a separate directory.");
    }
    const Path sampleDirectory = workspace.getWritablePath("sample");
    writeSampleFiles(sampleDirectory);
    // Workspaces of format 2 stored the sample's orders as sets.
    std::filesystem::remove(sampleDirectory / "sets.csv");
    deleteSetsWithPrefix(workspace, "order-");
    invalidateTableCounts(workspace);
    workspace.setProperty("sample", "synthetic");
    ImportRequest request = makeImportRequest(sampleDirectory);
    request.force = true;
    const ImportReport report = importCatalog(workspaceDirectory, request);
    deleteImportEdit(workspace);
    return report;
}

} // namespace goeswith
