#include "database/stores/rename_tracker.h"

#include "core/rules/category_rules.h"
#include "database/stores/alias_store.h"
#include "database/stores/catalog_store.h"
#include "database/stores/edit_store.h"

#include <format>

namespace goeswith {

RenameTracker::RenameTracker(Workspace& workspace)
    : workspace_(workspace), lastOldKey_(workspace.getConnection().queryInteger("SELECT max(key) FROM items")) {
    workspace.getConnection().execute(std::format(R"(
        CREATE TEMP TABLE category_moves (item INTEGER PRIMARY KEY, old TEXT, new TEXT);
        CREATE TEMP TRIGGER track_category AFTER UPDATE OF category ON items
        WHEN old.category NOT IN ('', new.category) AND new.category != '' BEGIN
            INSERT INTO category_moves VALUES (old.key, old.category, new.category) ON CONFLICT DO NOTHING;
        END;
        CREATE TEMP TRIGGER track_title AFTER UPDATE OF title ON items WHEN old.title NOT IN ('', new.title) BEGIN
            INSERT INTO item_aliases VALUES ({}, old.title, old.key) ON CONFLICT DO UPDATE SET item = excluded.item;
        END)",
                                                  std::to_underlying(AliasKind::Title)));
}

void RenameTracker::applyCategoryRenames() {
    Connection& connection = workspace_.getConnection();
    if (connection.queryInteger("SELECT count(*) FROM category_moves") == 0) {
        return;
    }
    const CategoryPlan oldPlan = loadCategoryPlan(workspace_);
    std::map<std::string, std::int64_t> oldSizeByPath;
    CategoryMapping mapping;
    for (Statement row = connection.prepare(
             "SELECT coalesce(old, iif(category = '', cluster, category)) AS path, sum(NOT is_retired) "
             "FROM items LEFT JOIN category_moves ON item = key WHERE key <= ? GROUP BY path",
             lastOldKey_);
         row.step();) {
        oldSizeByPath[row.getText(0)] = row.getInteger(1);
        mapping.try_emplace(oldPlan.resolveCategory(row.getView(0)));
    }
    CategoryPlan newPlan = oldPlan;
    for (Statement row = connection.prepare("SELECT old, new, count(*) FROM category_moves GROUP BY old, new");
         row.step();) {
        if (2 * row.getInteger(2) <= oldSizeByPath[row.getText(0)] || oldSizeByPath.contains(row.getText(1))) {
            continue;
        }
        const std::string oldName = oldPlan.resolveCategory(row.getView(0));
        const std::string newName = oldPlan.resolveCategory(row.getView(1));
        if (mapping.contains(newName)) {
            continue;
        }
        if (oldPlan.merges.contains(oldPlan.truncatePath(row.getView(0)))) {
            newPlan.merges.try_emplace(oldPlan.truncatePath(row.getView(1)), oldName);
        } else {
            mapping[oldName].insert(newName);
        }
    }
    for (const std::string& path : loadCategoryPaths(workspace_)) {
        if (const auto found = mapping.find(newPlan.resolveCategory(path)); found != mapping.end()) {
            found->second.insert(found->first);
        }
    }
    // A category that currently has no items keeps its rules.
    for (auto& [name, successors] : mapping) {
        if (successors.empty()) {
            successors.insert(name);
        }
    }
    if (newPlan.merges != oldPlan.merges) {
        workspace_.setSetting(categoriesSetting, newPlan);
    }
    storeRules(workspace_, remapCategoryRules(loadRules(workspace_), mapping, ObsoleteRules::Clear));
}

} // namespace goeswith
