#pragma once

#include "ui/common/session.h"

#include <QDialog>

class QLineEdit;

namespace goeswith {

/// Collects the output file and the options of a workspace pack, and queues the job. It deletes itself when closed.
class PackDialog : public QDialog {
    Q_OBJECT

public:
    /// Requires an open workspace.
    PackDialog(Session& session, QWidget* parent);

private:
    void selectFile();

    QLineEdit* fileField_;
    /// The file that the user has agreed to replace, in the file dialog.
    QString confirmedFile_;
};

void openPackDialog(Session& session, QWidget* parent);

} // namespace goeswith
