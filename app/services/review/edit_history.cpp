#include "app/services/review/edit_history.h"

#include "database/stores/edit_store.h"

namespace goeswith {
namespace {

std::optional<WorkspaceEdit> stepEditHistory(RuleRepository& repository, EditDirection direction) {
    Workspace workspace(repository.getData().getDirectory());
    auto edit = applyNextEdit(workspace, direction);
    if (edit) {
        repository.updateRules(*edit);
    }
    return edit;
}

} // namespace

void applyEdit(RuleRepository& repository, const WorkspaceEdit& edit) {
    Workspace workspace(repository.getData().getDirectory());
    repository.updateRules(storeEdit(workspace, edit));
}

std::optional<WorkspaceEdit> undoEdit(RuleRepository& repository) {
    return stepEditHistory(repository, EditDirection::Undo);
}

std::optional<WorkspaceEdit> redoEdit(RuleRepository& repository) {
    return stepEditHistory(repository, EditDirection::Redo);
}

NextEdits peekNextEdits(const WorkspaceData& data) {
    Workspace workspace(data.getDirectory());
    return {.undo = peekNextEdit(workspace, EditDirection::Undo), .redo = peekNextEdit(workspace, EditDirection::Redo)};
}

bool tryWithoutBlocking(const std::function<void()>& write) {
    try {
        const NonBlockingScope scope;
        write();
        return true;
    } catch (const DatabaseBusyError&) {
        return false;
    }
}

} // namespace goeswith
