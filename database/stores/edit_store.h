#pragma once

#include "core/rules/rule.h"
#include "database/stores/workspace.h"

namespace goeswith {

std::vector<Rule> loadRules(Workspace& workspace);
FilterOptions loadFilters(Workspace& workspace);

/// Applies `edit` in a transaction and appends its inverse to the undo history. Returns it with `Rule::sequence`
/// assigned.
WorkspaceEdit storeEdit(Workspace& workspace, WorkspaceEdit edit);

/// The highest `Rule::sequence` assigned so far.
std::int64_t getLastSequence(Workspace& workspace);
/// Stores `rules` without an entry in the undo history. `RuleAction::None` deletes a rule.
void storeRules(Workspace& workspace, std::vector<Rule> rules);
/// Replaces item ids simultaneously in the rules and in the undo history.
void renameItemsInRules(Workspace& workspace, const std::map<std::string, std::string>& newIdByOldId);

/// Appends an import to the undo history and removes any earlier import from it. Call it in the import's transaction.
void storeImportEdit(Workspace& workspace, const std::string& label);
/// Removes the last import from the undo history, so that it cannot be undone.
void deleteImportEdit(Workspace& workspace);

enum class EditDirection { Undo, Redo };

/// The `label` and `isImport` of the edit that `applyNextEdit` would apply. The label is empty if there is none.
WorkspaceEdit peekNextEdit(Workspace& workspace, EditDirection direction);
/// Undoes or redoes one edit. Returns the edit that was applied, or nullopt if there is none.
std::optional<WorkspaceEdit> applyNextEdit(Workspace& workspace, EditDirection direction);

} // namespace goeswith
