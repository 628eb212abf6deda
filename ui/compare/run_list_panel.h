#pragma once

#include "ui/compare/run_selection_controller.h"

#include <QWidget>

class QLineEdit;
class QListWidget;

namespace goeswith {

/// Lists the finished runs with check boxes, and has the fields and buttons that act on the current one.
class RunListPanel : public QWidget {
    Q_OBJECT

public:
    explicit RunListPanel(RunSelectionController& controller);

private:
    /// Null if no row is current; the actions are then disabled.
    const Run* findCurrentRun() const;
    void showRuns();
    void showCurrentRun();
    void saveDetails();
    void confirmRemoval();
    void selectVectorFile();

    RunSelectionController& controller_;
    /// `Qt::UserRole` holds the run's id.
    QListWidget* runList_;
    QLineEdit* nameField_;
    QLineEdit* noteField_;
    QWidget* actionPanel_ = nullptr;
};

} // namespace goeswith
