#pragma once

#include "ui/catalog/import_controller.h"

#include <QDialog>

class QBoxLayout;
class QFormLayout;
class QLineEdit;

namespace goeswith {

/// Collects the files of an import and its destination workspace. It deletes itself when closed.
class ImportDialog : public QDialog {
    Q_OBJECT

public:
    /// `files` are added at once; one of them may be a directory.
    ImportDialog(Session& session, bool usesOpenWorkspace, const QStringList& files, QWidget* parent);

    void accept() override;

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    enum class PathKind { File, Directory };

    /// Adds a row with a line edit and a button that opens a file dialog.
    QLineEdit* addPathField(QFormLayout& form, const QString& caption, const QString& placeholder,
                            const char* objectName, PathKind kind);
    QWidget* makeTableForm();
    QWidget* makeFileRow(const ImportController::File& file);
    void openColumnsDialog(const std::string& path);
    void showFiles();
    void showPaths();

    struct TablePathField {
        ImportController::TableField field;
        QLineEdit* lineEdit;
    };

    ImportController controller_;
    QBoxLayout* fileLayout_;
    QPushButton* startButton_;
    QLineEdit* sourceField_ = nullptr;
    QLineEdit* workspaceField_ = nullptr;
    std::vector<TablePathField> tableFields_;
};

} // namespace goeswith
