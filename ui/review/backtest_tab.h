#pragma once

#include "ui/review/backtest_controller.h"

#include <QStackedWidget>

namespace goeswith {

class EmptyState;

/// Offers a backtest, and shows its progress and its report.
class BacktestTab : public QStackedWidget {
    Q_OBJECT

public:
    explicit BacktestTab(Session& session);

private:
    QWidget* makeReportView();
    void showState();

    BacktestController controller_;
    EmptyState* placeholder_;
};

} // namespace goeswith
