#pragma once

#include "ui/compare/study_controller.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace goeswith {

class TableView;

/// Starts the paper's evaluation or a hyperparameter search, and shows the resulting tables.
class StudyTab : public QWidget {
    Q_OBJECT

public:
    explicit StudyTab(Session& session);

private:
    QLayout* makeStartRow();
    void openReport() const;
    void showResult();
    /// An `index` of -1 shows the introduction.
    void showTable(int index);

    StudyController controller_;
    QComboBox* tableSelector_;
    TableView* tableView_;
    QLabel* noteLabel_;
    QPushButton* reportButton_;
};

} // namespace goeswith
