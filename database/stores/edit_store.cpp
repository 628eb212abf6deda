#include "database/stores/edit_store.h"

#include "database/stores/alias_store.h"
#include "database/stores/catalog_store.h"
#include "database/stores/import_undo.h"
#include "database/stores/table_counts.h"

#include <format>
#include <ranges>

namespace goeswith {
namespace {

constexpr int maxEditCount = 1000;
constexpr auto lastSequenceSetting = "decisions";
/// The SQL condition for an import's row in `edits`. It tests the label first, to avoid parsing the large JSON of other
/// edits.
constexpr auto importEditCondition = "(label LIKE 'import %' AND inverse ->> 'isImport')";

/// Stores `rules`, assigns their missing sequence numbers, and returns the rules that restore the previous state.
std::vector<Rule> applyRules(Workspace& workspace, std::vector<Rule>& rules) {
    Connection& connection = workspace.getConnection();
    Statement deletion = connection.prepare(
        "DELETE FROM rules WHERE scope = ? AND source = ? AND target = ? RETURNING action, sequence");
    Statement insertion = connection.prepare("INSERT INTO rules VALUES (?, ?, ?, ?, ?)");
    std::int64_t sequence = getLastSequence(workspace);
    std::vector<Rule> inverse;
    for (Rule& rule : rules) {
        Rule& previous = inverse.emplace_back(rule.scope, rule.from, rule.to);
        for (deletion.bindAll(static_cast<int>(rule.scope), rule.from, rule.to); deletion.step();) {
            previous.action = static_cast<RuleAction>(deletion.getInteger(0));
            previous.sequence = deletion.getInteger(1);
        }
        if (rule.action != RuleAction::None) {
            rule.sequence = rule.sequence != 0 ? rule.sequence : ++sequence;
            insertion
                .bindAll(static_cast<int>(rule.scope), rule.from, rule.to, static_cast<int>(rule.action), rule.sequence)
                .step();
        }
    }
    workspace.setSetting(lastSequenceSetting, sequence);
    std::ranges::reverse(inverse);
    return inverse;
}

/// Applies `edit` and returns its inverse.
WorkspaceEdit applyEdit(Workspace& workspace, WorkspaceEdit& edit) {
    Connection& connection = workspace.getConnection();
    if (edit.isImport) {
        toggleLastImport(workspace);
    }
    if (edit.changesCatalog()) {
        workspace.incrementRevision();
    }
    WorkspaceEdit inverse{.label = edit.label, .rules = applyRules(workspace, edit.rules), .isImport = edit.isImport};
    for (const auto& [name, value] : edit.settings) {
        inverse.settings[name] = workspace.getSetting(name);
        workspace.setSetting(name, value);
    }
    for (const auto& [setId, ids] : edit.sets) {
        inverse.sets[setId] = loadSets(workspace, setId)[setId];
        invalidateTableCounts(workspace);
        connection.prepare("DELETE FROM set_members WHERE set_id = ?", setId).step();
        for (const std::string& id : ids) {
            connection.prepare("INSERT OR IGNORE INTO set_members SELECT ?, key FROM items WHERE id = ?", setId, id)
                .step();
        }
    }
    Statement selectItem = connection.prepare("SELECT iif(is_retired, 2, status), cluster FROM items WHERE id = ?");
    Statement updateItem = connection.prepare("UPDATE items SET is_retired = ? WHERE id = ?");
    for (const auto& [id, status] : edit.statuses) {
        for (selectItem.bindAll(id); selectItem.step();) {
            inverse.statuses[id] = static_cast<ItemStatus>(selectItem.getInteger(0));
        }
        updateItem.bindAll(status == ItemStatus::Retired, id).step();
    }
    updateItem = connection.prepare("UPDATE items SET cluster = ? WHERE id = ?");
    for (const auto& [id, cluster] : edit.clusters) {
        for (selectItem.bindAll(id); selectItem.step();) {
            inverse.clusters[id] = selectItem.getText(1);
        }
        updateItem.bindAll(cluster, id).step();
    }
    return inverse;
}

Statement selectNextEdit(Workspace& workspace, EditDirection direction, const std::string& columns) {
    return workspace.getConnection().prepare(
        "SELECT " + columns + " FROM edits WHERE " +
        (direction == EditDirection::Undo ? "NOT undone ORDER BY id DESC" : "undone ORDER BY id") + " LIMIT 1");
}

void appendEdit(Connection& connection, const WorkspaceEdit& inverse) {
    connection.prepare("DELETE FROM edits WHERE undone OR id <= (SELECT max(id) FROM edits) - ?", maxEditCount).step();
    connection.prepare("INSERT INTO edits (label, inverse) VALUES (?, ?)", inverse.label, Json(inverse).dump()).step();
    connection.execute(std::format("DELETE FROM import_changeset WHERE NOT EXISTS (SELECT 1 FROM edits WHERE {})",
                                   importEditCondition));
}

void renameItemsInEdit(WorkspaceEdit& edit, const std::map<std::string, std::string>& newIdByOldId) {
    const auto getNewId = [&](const std::string& id) {
        const auto found = newIdByOldId.find(id);
        return found == newIdByOldId.end() ? id : found->second;
    };
    const auto renameKeys = [&](auto& valueById) {
        for (auto& [id, value] : std::exchange(valueById, {})) {
            valueById[getNewId(id)] = std::move(value);
        }
    };
    for (Rule& rule : edit.rules) {
        if (rule.scope != RuleScope::Categories) {
            rule.from = getNewId(rule.from);
            rule.to = getNewId(rule.to);
        }
    }
    for (std::vector<std::string>& ids : std::views::values(edit.sets)) {
        std::ranges::transform(ids, ids.begin(), getNewId);
    }
    renameKeys(edit.statuses);
    renameKeys(edit.clusters);
}

} // namespace

std::int64_t getLastSequence(Workspace& workspace) {
    const Json sequence = workspace.getSetting(lastSequenceSetting);
    return sequence.is_number() ? sequence.get<std::int64_t>() : 0;
}

void storeRules(Workspace& workspace, std::vector<Rule> rules) {
    if (!rules.empty()) {
        applyRules(workspace, rules);
    }
}

void renameItemsInRules(Workspace& workspace, const std::map<std::string, std::string>& newIdByOldId) {
    if (newIdByOldId.empty()) {
        return;
    }
    WorkspaceEdit affected{.rules = loadRules(workspace)};
    std::erase_if(affected.rules, [&](const Rule& rule) {
        return rule.scope == RuleScope::Categories ||
               (!newIdByOldId.contains(rule.from) && !newIdByOldId.contains(rule.to));
    });
    std::vector<Rule> changes;
    changes.reserve(2 * affected.rules.size());
    for (const Rule& rule : affected.rules) {
        changes.push_back({.scope = rule.scope, .from = rule.from, .to = rule.to});
    }
    renameItemsInEdit(affected, newIdByOldId);
    // If renaming gives two rules the same key, the later one wins.
    std::ranges::sort(affected.rules, {}, &Rule::sequence);
    changes.append_range(affected.rules);
    storeRules(workspace, std::move(changes));

    Statement update = workspace.getConnection().prepare("UPDATE edits SET inverse = ? WHERE id = ?");
    for (Statement row = workspace.getConnection().prepare("SELECT id, inverse FROM edits"); row.step();) {
        auto edit = Json::parse(row.getView(1)).get<WorkspaceEdit>();
        renameItemsInEdit(edit, newIdByOldId);
        update.bindAll(Json(edit).dump(), row.getInteger(0)).step();
    }
}

void deleteImportEdit(Workspace& workspace) {
    workspace.getConnection().execute(std::format("DELETE FROM edits WHERE {}", importEditCondition));
}

void storeImportEdit(Workspace& workspace, const std::string& label) {
    deleteImportEdit(workspace);
    appendEdit(workspace.getConnection(), {.label = label, .isImport = true});
    workspace.incrementRevision();
}

std::vector<Rule> loadRules(Workspace& workspace) {
    std::vector<Rule> rules;
    for (Statement row = workspace.getConnection().prepare("SELECT scope, source, target, action, sequence FROM rules");
         row.step();) {
        rules.push_back({.scope = static_cast<RuleScope>(row.getInteger(0)),
                         .from = row.getText(1),
                         .to = row.getText(2),
                         .action = static_cast<RuleAction>(row.getInteger(3)),
                         .sequence = row.getInteger(4)});
    }

    return rules;
}

FilterOptions loadFilters(Workspace& workspace) {
    const Json stored = workspace.getSetting(filtersSetting);
    return stored.is_null() ? FilterOptions() : stored.get<FilterOptions>();
}

WorkspaceEdit storeEdit(Workspace& workspace, WorkspaceEdit edit) {
    Connection& connection = workspace.getConnection();
    Transaction transaction(connection);
    // An import may have renamed items while the edit waited for the lock.
    std::map<std::string, std::string> newIdByOldId;
    for (Statement row = connection.prepare("SELECT alias, id FROM item_aliases JOIN items ON key = item "
                                            "WHERE kind = ? AND alias NOT IN (SELECT id FROM items)",
                                            std::to_underlying(AliasKind::Id));
         row.step();) {
        newIdByOldId.emplace(row.getView(0), row.getView(1));
    }
    renameItemsInEdit(edit, newIdByOldId);
    appendEdit(connection, applyEdit(workspace, edit));
    transaction.commit();
    return edit;
}

WorkspaceEdit peekNextEdit(Workspace& workspace, EditDirection direction) {
    Statement row = selectNextEdit(workspace, direction, std::format("label, {}", importEditCondition));
    return row.step() ? WorkspaceEdit{.label = row.getText(0), .isImport = row.getInteger(1) != 0} : WorkspaceEdit();
}

std::optional<WorkspaceEdit> applyNextEdit(Workspace& workspace, EditDirection direction) {
    Transaction transaction(workspace.getConnection());
    std::optional<WorkspaceEdit> edit;
    std::int64_t id = 0;
    for (Statement row = selectNextEdit(workspace, direction, "id, inverse"); row.step();) {
        id = row.getInteger(0);
        edit = Json::parse(row.getView(1)).get<WorkspaceEdit>();
    }
    if (edit) {
        workspace.getConnection()
            .prepare("UPDATE edits SET inverse = ?, undone = NOT undone WHERE id = ?",
                     Json(applyEdit(workspace, *edit)).dump(), id)
            .step();
        transaction.commit();
    }
    return edit;
}

} // namespace goeswith
