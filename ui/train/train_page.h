#pragma once

#include "ui/train/train_controller.h"

#include <QWidget>

class QCheckBox;
class QComboBox;
class QLabel;
class QLineEdit;
class QListWidget;
class QPushButton;
class QSpinBox;

namespace goeswith {

class CurvePlot;
class SettingsForm;

/// Shows the training form, the job queue, the finished runs, and the curves of a run or of the running job.
class TrainPage : public QWidget {
    Q_OBJECT

public:
    explicit TrainPage(Session& session);

private:
    QWidget* makeControlPanel();
    QWidget* makeSettingsPanel();
    QLayout* makeCurvePanel();
    std::string getModelName() const;
    void submitForm();
    void showModel();
    void showJobs();
    void showRuns();
    void showSelection();
    void showStatus();
    void showCurves(const std::vector<CurvePoint>& points);

    TrainController controller_;
    QComboBox* modelSelector_;
    QLabel* modelSummaryLabel_;
    SettingsForm* settingsForm_;
    QLineEdit* runNameField_;
    QSpinBox* randomSeedBox_;
    QCheckBox* refitBox_;
    QListWidget* jobList_;
    /// Newest first; `Qt::UserRole` holds the run's id.
    QListWidget* runList_;
    QLabel* headingLabel_;
    QLabel* statusLabel_;
    QPushButton* exploreButton_;
    CurvePlot* validationPlot_;
    std::array<CurvePlot*, 4> lossPlots_{};
};

} // namespace goeswith
