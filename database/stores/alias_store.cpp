#include "database/stores/alias_store.h"

#include "database/stores/catalog_store.h"
#include "database/stores/edit_store.h"

#include <format>
#include <ranges>

namespace goeswith {
namespace {

std::int64_t selectItemKey(Connection& connection, const std::string& id) {
    return connection.queryInteger("SELECT key FROM items WHERE id = ?", id);
}

std::string makeUnusedId(Connection& connection, const std::string& id) {
    for (int number = 2;; ++number) {
        if (std::string candidate = std::format("{} ({})", id, number); selectItemKey(connection, candidate) == 0) {
            return candidate;
        }
    }
}

} // namespace

Catalog::FormerIds loadFormerIds(Workspace& workspace) {
    Catalog::FormerIds formerIds;
    for (Statement row = workspace.getConnection().prepare(
             "SELECT alias, id FROM item_aliases JOIN items ON key = item WHERE kind = ? UNION ALL "
             "SELECT merged.id, product.id FROM items AS merged JOIN items AS product ON product.key = "
             "merged.merged_into "
             "WHERE merged.merged_into IS NOT NULL",
             std::to_underlying(AliasKind::Id));
         row.step();) {
        formerIds.emplace(row.getView(0), row.getView(1));
    }
    return formerIds;
}

std::optional<std::int64_t> findKeyByAlias(Workspace& workspace, AliasKind kind, std::string_view alias) {
    const std::int64_t key = workspace.getConnection().queryInteger(
        "SELECT item FROM item_aliases WHERE kind = ? AND alias = ?", std::to_underlying(kind), alias);
    return key != 0 ? std::optional(key) : std::nullopt;
}

void storeAlias(Workspace& workspace, AliasKind kind, std::string_view alias, std::int64_t key) {
    workspace.getConnection()
        .prepare("REPLACE INTO item_aliases VALUES (?, ?, ?)", std::to_underlying(kind), alias, key)
        .step();
}

void renameItems(Workspace& workspace, std::map<std::string, std::string> newIdByOldId) {
    Connection& connection = workspace.getConnection();
    std::map<std::string, std::string> ruleRenames = newIdByOldId;
    for (const auto& [oldId, newId] : auto(newIdByOldId)) {
        if (selectItemKey(connection, newId) != 0 && !newIdByOldId.contains(newId)) {
            connection
                .prepare("UPDATE items SET merged_into = ? WHERE id = ? AND source = ?",
                         selectItemKey(connection, oldId), newId, ordersSource)
                .step();
            const bool isMerged = connection.getChangeCount() > 0;
            newIdByOldId[newId] = makeUnusedId(connection, newId);
            ruleRenames[newId] = isMerged ? newId : newIdByOldId[newId];
        }
    }
    // Two passes through temporary ids, because two items may swap their ids.
    std::vector<std::int64_t> keys;
    for (const std::string& oldId : std::views::keys(newIdByOldId)) {
        keys.push_back(
            connection.queryInteger("UPDATE items SET id = char(1) || key WHERE id = ? RETURNING key", oldId));
    }
    for (const auto& [key, ids] : std::views::zip(keys, newIdByOldId)) {
        connection.prepare("UPDATE items SET id = ? WHERE key = ?", ids.second, key).step();
        storeAlias(workspace, AliasKind::Id, ids.first, key);
    }
    renameItemsInRules(workspace, ruleRenames);
}

} // namespace goeswith
