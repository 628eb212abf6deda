#pragma once

#include "ui/experiments/bandit_controller.h"

#include <QWidget>

class QLabel;

namespace goeswith {

class CurvePlot;
class TableView;

/// Shows the settings of a bandit simulation, its arms, and each policy's regret while it runs.
class BanditTab : public QWidget {
    Q_OBJECT

public:
    explicit BanditTab(Session& session);

private:
    QLayout* makeSettingsRow();
    void showArms();
    void showRegret(const Figure& regret);

    BanditController controller_;
    QLabel* noteLabel_;
    CurvePlot* regretPlot_;
    TableView* armTable_;
    TableView* regretTable_;
};

} // namespace goeswith
