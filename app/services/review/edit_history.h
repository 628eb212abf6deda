#pragma once

#include "app/workspace/rule_repository.h"

namespace goeswith {

/// Stores `edit` in the undo history, applies it, and updates the cached rules. If the edit `changesCatalog`, the
/// caller must open a new `WorkspaceContext`.
void applyEdit(RuleRepository& repository, const WorkspaceEdit& edit);

/// Reverts the latest edit. Returns the edit that was applied to do so, or nullopt if there is nothing to undo.
std::optional<WorkspaceEdit> undoEdit(RuleRepository& repository);

/// Reapplies the latest undone edit. Returns it, or nullopt if there is nothing to redo.
std::optional<WorkspaceEdit> redoEdit(RuleRepository& repository);

/// The edits that undo and redo would apply. Only `label` and `isImport` are set; `label` is empty if there is none.
struct NextEdits {
    WorkspaceEdit undo;
    WorkspaceEdit redo;
};

NextEdits peekNextEdits(const WorkspaceData& data);

/// Calls `write`. Returns false, with nothing written, if another process holds the workspace's write lock.
bool tryWithoutBlocking(const std::function<void()>& write);

} // namespace goeswith
