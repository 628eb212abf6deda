#pragma once

#include "ui/compare/compare_controller.h"

#include <QWidget>

class QComboBox;
class QLabel;

namespace goeswith {

class CurvePlot;
class EmptyState;
class TableView;

/// Shows the checked runs side by side, and the tab for the paper's evaluation and tuning.
class ComparePage : public QWidget {
    Q_OBJECT

public:
    explicit ComparePage(Session& session);

private:
    QWidget* makeResultPanel();
    void showState(CompareController::State state);
    void showComparison();
    void showCurves();
    void openWinsDialog(const std::optional<WinsSelection>& selection);
    void selectReportDirectory();

    CompareController controller_;
    EmptyState* placeholder_;
    QWidget* resultPanel_ = nullptr;
    TableView* accuracyTable_;
    QLabel* noteLabel_;
    TableView* settingsTable_;
    TableView* rarityTable_;
    TableView* categoryPairTable_;
    CurvePlot* rarityPlot_;
    CurvePlot* curvePlot_;
    QComboBox* seriesSelector_;
};

} // namespace goeswith
