#pragma once

#include "ui/common/session.h"

#include <QWidget>

class QPushButton;

namespace goeswith {

/// The Undo and Redo buttons with their standard shortcuts, and the number of queued writes.
/// Each button names its edit, and is hidden if there is none.
class UndoButtons : public QWidget {
    Q_OBJECT

public:
    explicit UndoButtons(Session& session);

private:
    void refresh();

    Session& session_;
    QPushButton* undoButton_;
    QPushButton* redoButton_;
};

} // namespace goeswith
