#include "ui/review/backtest_chart.h"

#include "core/report/report.h"
#include "ui/common/widget_factory.h"

#include <QGuiApplication>
#include <QPainter>

#include <ranges>

namespace goeswith {
namespace {

constexpr double chartMargin = 14;
constexpr double maxBarWidth = 56;

} // namespace

BacktestChart::BacktestChart() {
    setWidgetNames(*this, "backtestChart");
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
    setMinimumHeight(180);
}

void BacktestChart::setReport(BacktestReport report) {
    report_ = std::move(report);
    setAccessibleDescription(toQString(report_.describeResult()));
    update();
}

void BacktestChart::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(QGuiApplication::palette().color(QPalette::Mid));
    painter.setBrush(QGuiApplication::palette().base());
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
    paintLegend(painter);
    double maxScore = 1e-3;
    for (const BacktestReport::Row& row : report_.rows) {
        maxScore = std::max(maxScore, std::ranges::max(row.metrics.ndcg, {}, &ConfidenceInterval::high).high);
    }
    const double lineHeight = fontMetrics().height();
    const QRectF plot =
        QRectF(rect()).adjusted(chartMargin, chartMargin + 3 * lineHeight, -chartMargin, -chartMargin - 2 * lineHeight);
    const double groupWidth = plot.width() / seedGroupCount;
    for (std::size_t group = 0; group < seedGroupCount; ++group) {
        paintGroup(painter,
                   {plot.left() + groupWidth * static_cast<double>(group), plot.top(), groupWidth, plot.height()},
                   group, maxScore);
    }
}

void BacktestChart::paintLegend(QPainter& painter) const {
    const double lineHeight = fontMetrics().height();
    double left = chartMargin;
    for (const auto& [index, row] : std::views::enumerate(report_.rows)) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(getSeriesColor(index)));
        painter.drawEllipse(QPointF(left + 5, chartMargin + lineHeight / 2), 5, 5);
        painter.setPen(QGuiApplication::palette().color(QPalette::Text));
        painter.drawText(QRectF(left + 16, chartMargin, width(), lineHeight), Qt::AlignVCenter, toQString(row.label));
        left += fontMetrics().horizontalAdvance(toQString(row.label)) + 40;
    }
}

void BacktestChart::paintGroup(QPainter& painter, const QRectF& area, std::size_t group, double maxScore) const {
    const QPalette colors = QGuiApplication::palette();
    const double lineHeight = fontMetrics().height();
    const std::size_t queryCount = report_.queryCounts[group];
    const QRectF caption(area.left(), area.bottom() + 4, area.width(), lineHeight);
    painter.fillRect(QRectF(area.left() + chartMargin, area.bottom(), area.width() - 2 * chartMargin, 1), colors.mid());
    painter.setPen(colors.color(QPalette::Text));
    painter.drawText(caption, Qt::AlignCenter, seedGroupLabels[group]);
    painter.setPen(colors.color(QPalette::PlaceholderText));
    painter.drawText(caption.translated(0, lineHeight), Qt::AlignCenter, tr("purchases: %L1").arg(queryCount));
    if (queryCount == 0) {
        return;
    }
    const auto barCount = static_cast<double>(report_.rows.size());
    const double barWidth = std::min(maxBarWidth, (area.width() - 3 * chartMargin) / barCount);
    const auto getY = [&](double score) { return area.bottom() - area.height() * score / maxScore; };
    for (const auto& [index, row] : std::views::enumerate(report_.rows)) {
        const auto [mean, low, high] = row.metrics.ndcg[group];
        const double centerX = area.center().x() + barWidth * (static_cast<double>(index) - (barCount - 1) / 2);
        painter.fillRect(
            QRectF(QPointF(centerX - barWidth / 2 + 2, getY(mean)), QPointF(centerX + barWidth / 2 - 2, area.bottom())),
            QColor(getSeriesColor(index)));
        painter.setPen(QPen(colors.color(QPalette::Text), 1.2));
        painter.drawLine(QPointF(centerX, getY(low)), QPointF(centerX, getY(high)));
        for (const double y : {getY(low), getY(high)}) {
            painter.drawLine(QPointF(centerX - 4, y), QPointF(centerX + 4, y));
        }
        painter.drawText(QRectF(centerX - barWidth, getY(high) - lineHeight - 2, 2 * barWidth, lineHeight),
                         Qt::AlignCenter, QString::number(mean, 'f', 3));
    }
}

} // namespace goeswith
