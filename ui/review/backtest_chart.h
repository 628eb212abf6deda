#pragma once

#include "app/services/publishing/backtest_report.h"

#include <QWidget>

namespace goeswith {

/// A bar chart of a backtest's NDCG@8 with confidence intervals: one group of bars for each seed group, and one bar for
/// each `BacktestReport::Row`.
class BacktestChart : public QWidget {
    Q_OBJECT

public:
    BacktestChart();

    void setReport(BacktestReport report);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintLegend(QPainter& painter) const;
    /// `maxScore` is the value at the top of `area`.
    void paintGroup(QPainter& painter, const QRectF& area, std::size_t group, double maxScore) const;

    BacktestReport report_;
};

} // namespace goeswith
