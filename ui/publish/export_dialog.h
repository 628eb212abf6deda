#pragma once

#include "ui/publish/export_controller.h"

#include <QDialog>

class QCheckBox;
class QLabel;
class QLineEdit;

namespace goeswith {

class TableView;

/// Shows what an export would change in the shop, and writes it. It deletes itself when closed, and closes when the
/// workspace changes.
class ExportDialog : public QDialog {
    Q_OBJECT

public:
    /// `run` provides the unreviewed suggestions.
    ExportDialog(Session& session, Run run, QWidget* parent);

private:
    void selectFormat(int index);
    void selectFile();
    void exportLinks();
    void showChangeSet();

    ExportController controller_;
    QCheckBox* unreviewedBox_;
    QCheckBox* assumeNoLinksBox_;
    QLabel* summaryLabel_;
    QLabel* warningsLabel_;
    TableView* changeTable_;
    QLineEdit* fileField_;
    QPushButton* exportButton_;
    /// The file that the user has agreed to replace, in the file dialog.
    QString confirmedFile_;
};

} // namespace goeswith
