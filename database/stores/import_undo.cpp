#include "database/stores/import_undo.h"

#include "database/stores/file_registry.h"
#include "database/stores/link_store.h"
#include "database/stores/table_counts.h"

#include <format>

namespace goeswith {
namespace {

constexpr auto changesetTable = "import_changeset";

bool isWorkspaceEmpty(Connection& connection) {
    return connection.queryInteger("SELECT NOT EXISTS (SELECT 1 FROM items UNION ALL SELECT 1 FROM customers UNION ALL "
                                   "SELECT 1 FROM impressions)") != 0;
}

bool replaceChangeset(Connection& connection, ChangeRecorder& recorder) {
    const std::int64_t lastOldPosition = connection.queryInteger("SELECT max(position) FROM import_changeset");
    Statement insert = connection.prepare("INSERT INTO import_changeset (bytes) VALUES (?)");
    bool hasChanges = false;
    recorder.writeChangeset([&](std::string_view chunk) {
        insert.bindAll(std::as_bytes(std::span(chunk))).step();
        hasChanges = true;
    });
    if (hasChanges) {
        connection.prepare("DELETE FROM import_changeset WHERE position <= ?", lastOldPosition).step();
    }
    return hasChanges;
}

} // namespace

ImportRecorder::ImportRecorder(Workspace& workspace) : workspace_(workspace) {
    if (!isWorkspaceEmpty(workspace.getConnection())) {
        recorder_.emplace(workspace.getConnection(), std::set<std::string>{changesetTable});
    }
}

bool ImportRecorder::storeChanges() {
    if (!recorder_) {
        workspace_.getConnection().execute("DELETE FROM import_changeset");
        return true;
    }
    const bool hasChanges = replaceChangeset(workspace_.getConnection(), *recorder_);
    recorder_.reset();
    return hasChanges;
}

void toggleLastImport(Workspace& workspace) {
    Connection& connection = workspace.getConnection();
    {
        ChangeRecorder recorder(connection, {changesetTable});
        if (connection.queryInteger("SELECT count(*) FROM import_changeset") > 0) {
            Statement chunk = connection.prepare("SELECT bytes FROM import_changeset ORDER BY position");
            bool isAtEnd = false;
            revertChangeset(connection, [&] {
                isAtEnd = isAtEnd || !chunk.step();
                return isAtEnd ? std::string_view() : chunk.getView(0);
            });
        } else {
            for (const char* table :
                 {"items", "pairs", "set_members", "imported_features", "item_codes", "item_aliases", "listings",
                  "shop_links", "visits", "customers", "customer_numbers", "impressions"}) {
                connection.execute(std::format("DELETE FROM {}", table));
            }
        }
        deleteLinksOfUnknownItems(workspace);
        replaceChangeset(connection, recorder);
    }
    toggleLastImportedFiles(workspace);
    swapImportTimes(workspace);
    invalidateTableCounts(workspace);
}

} // namespace goeswith
