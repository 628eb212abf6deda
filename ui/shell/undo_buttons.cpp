#include "ui/shell/undo_buttons.h"

#include "app/services/review/edit_history.h"
#include "ui/common/widget_factory.h"

namespace goeswith {

UndoButtons::UndoButtons(Session& session)
    : session_(session), undoButton_(makeButton(
                             {}, "undo", [&session] { session.getEdits().undo(); }, "link")),
      redoButton_(makeButton(tr("Redo"), "redo", [&session] { session.getEdits().redo(); }, "link")) {
    QLabel* queuedLabel = makeLabel({}, "quiet");
    queuedLabel->setObjectName("queuedWrites");
    setLayout(makeRow({queuedLabel, undoButton_, redoButton_}));
    connect(&session.getEdits(), &EditController::queuedWriteCountChanged, this, [queuedLabel](int count) {
        queuedLabel->setText(count > 0 ? tr("Changes to save after the import: %L1").arg(count) : QString());
    });
    connect(&session.getEdits(), &EditController::edited, this, &UndoButtons::refresh);
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, &UndoButtons::refresh);
    refresh();
}

void UndoButtons::refresh() {
    NextEdits next;
    if (session_.getContext()) {
        session_.getErrors().tryRun([&] { next = peekNextEdits(session_.getContext()->getData()); });
    }
    undoButton_->setText(tr("Undo: %1").arg(escapeMnemonics(toQString(next.undo.label))));
    // `setText` resets the shortcut.
    undoButton_->setShortcut(QKeySequence::Undo);
    undoButton_->setVisible(!next.undo.label.empty());
    redoButton_->setShortcut(QKeySequence::Redo);
    redoButton_->setToolTip(makeTooltip(toQString(next.redo.label)));
    redoButton_->setVisible(!next.redo.label.empty());
}

} // namespace goeswith
