#include "database/stores/pack_store.h"

#include "core/data/privacy.h"
#include "core/util/strings.h"
#include "database/stores/catalog_store.h"
#include "database/stores/edit_store.h"
#include "database/stores/table_counts.h"

#include <format>

namespace goeswith {
namespace {

void removeConfidentialData(Workspace& workspace) {
    Connection& connection = workspace.getConnection();
    Transaction transaction(connection);
    Statement updateAttributes = connection.prepare("UPDATE items SET attributes = ? WHERE key = ?");
    for (Statement row = connection.prepare("SELECT key, attributes FROM items WHERE attributes != '{}'");
         row.step();) {
        const std::vector<Attribute> attributes = parseAttributes(row.getView(1));
        if (std::ranges::any_of(attributes, isConfidential)) {
            Json retained = Json::object();
            for (const auto& [name, value] : attributes) {
                if (const std::string text(trimWhitespace(removeEmailAddresses(value)));
                    !isCostAttribute(name) && !text.empty()) {
                    retained[name] = text;
                }
            }
            updateAttributes.bindAll(retained.dump(), row.getInteger(0)).step();
        }
    }
    for (const auto& [table, column] : {std::pair("items", "title"), {"runs", "note"}}) {
        Statement update = connection.prepare(std::format("UPDATE {} SET {} = ? WHERE rowid = ?", table, column));
        for (Statement row =
                 connection.prepare(std::format("SELECT rowid, {1} FROM {0} WHERE {1} LIKE '%@%'", table, column));
             row.step();) {
            update.bindAll(removeEmailAddresses(row.getView(1)), row.getInteger(0)).step();
        }
    }
    connection.execute(
        "DELETE FROM item_aliases WHERE alias LIKE '%@%';"
        "UPDATE listings SET record = json_remove(record, '$.title') WHERE record ->> 'title' LIKE '%_@_%.__%'");
    FilterOptions filters = loadFilters(workspace);
    if (std::erase_if(filters.attributes,
                      [](const AttributeFilter& filter) { return isConfidential({filter.name, filter.value}); }) > 0) {
        workspace.setSetting(filtersSetting, filters);
    }
    transaction.commit();
}

} // namespace

void storeImagePaths(Workspace& workspace, const std::map<std::string, std::string>& imagePathById) {
    Transaction transaction(workspace.getConnection());
    Statement update = workspace.getConnection().prepare("UPDATE items SET image = ? WHERE id = ?");
    for (const auto& [id, path] : imagePathById) {
        update.bindAll(path, id).step();
    }
    workspace.incrementRevision();
    transaction.commit();
}

void copyDatabaseForPack(Workspace& workspace, const Path& directory, const PackContents& contents) {
    workspace.getConnection().prepare("VACUUM INTO ?", Workspace::getDatabaseFile(directory).string()).step();
    Workspace copy(directory);
    storeImagePaths(copy, contents.imagePaths);
    invalidateTableCounts(copy);
    copy.getConnection().execute("DELETE FROM edits; DELETE FROM import_changeset; DELETE FROM imported_files;"
                                 "DELETE FROM written_files; DELETE FROM properties WHERE name = 'sample'");
    if (!contents.includesCustomers) {
        // The new ids preserve the order of the old ones.
        copy.getConnection().execute(
            "DELETE FROM customers; DELETE FROM customer_numbers; DELETE FROM properties WHERE name = 'salt';"
            "CREATE TEMP TABLE anonymous_visits AS SELECT is_order, format('%012d', row_number() OVER (ORDER BY "
            "is_order, id)), '', lines FROM visits;"
            "DELETE FROM visits; INSERT INTO visits SELECT * FROM anonymous_visits");
    }
    for (const std::int64_t runId : contents.excludedRunIds) {
        copy.getConnection().prepare("DELETE FROM runs WHERE id = ?", runId).step();
    }
    if (!contents.includesConfidential) {
        removeConfidentialData(copy);
    }
    // VACUUM removes the deleted data from free pages.
    copy.getConnection().execute("VACUUM; PRAGMA journal_mode = WAL");
}

void replaceRunFingerprint(Workspace& workspace, const std::string& oldFingerprint, const std::string& newFingerprint) {
    workspace.getConnection()
        .prepare("UPDATE runs SET fingerprint = ? WHERE fingerprint = ?", newFingerprint, oldFingerprint)
        .step();
}

} // namespace goeswith
