#pragma once

#include "core/data/import_report.h"

#include <QDialog>

class QGridLayout;

namespace goeswith {

/// Shows the first rows of a table, and lets the user select its kind and map its columns. It deletes itself when
/// closed.
class ColumnsDialog : public QDialog {
    Q_OBJECT

public:
    ColumnsDialog(TablePreview preview, const std::string& file, QWidget* parent);

Q_SIGNALS:
    /// `description` is the display name of the selected kind of table.
    void mappingAccepted(const goeswith::TableSource& source, const QString& description);

private:
    /// Resets the mapping to the guess of `TablePreview::candidates[index]`.
    void selectCandidate(int index);
    void updateAcceptButton();

    TablePreview preview_;
    TableSource source_;
    int candidateIndex_ = 0;
    QGridLayout* columnGrid_;
    QPushButton* acceptButton_;
};

} // namespace goeswith
