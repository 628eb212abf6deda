#include "app/reporting/figure_painter.h"

#include <QPainter>

#include <cmath>
#include <ranges>
#include <tuple>

namespace goeswith {
namespace {

constexpr double figureSpacing = 6;

/// Returns the smallest of 1, 2, 5 or 10 times a power of ten that is at least `step`.
double roundStepUp(double step) {
    const double power = std::pow(10, std::floor(std::log10(step)));
    for (const double factor : {1.0, 2.0, 5.0}) {
        if (step <= factor * power) {
            return factor * power;
        }
    }
    return 10 * power;
}

/// An axis with round limits that covers `minValue` to `maxValue` in about `maxStepCount` steps or fewer.
struct Axis {
    Axis(double minValue, double maxValue, double maxStepCount) {
        if (minValue == maxValue) {
            std::tie(minValue, maxValue) = std::minmax({0.0, minValue == 0 ? 1 : 2 * minValue});
        }
        const double span = std::max({maxValue - minValue, std::abs(maxValue) * 1e-3, 1e-3});
        step = roundStepUp(span / std::clamp(maxStepCount, 2.0, 10.0));
        firstTick = std::floor(minValue / step + 1e-9);
        stepCount = std::max(1, static_cast<int>(std::ceil(maxValue / step - firstTick - 1e-9)));
    }

    double getFraction(double value) const { return (value / step - firstTick) / stepCount; }
    QString formatLabel(int tick) const { return QString::number((firstTick + tick) * step); }

    double computeMaxLabelWidth(const QFontMetricsF& metrics) const {
        const auto getWidth = [&](int tick) { return metrics.horizontalAdvance(formatLabel(tick)); };
        return std::ranges::max(std::views::iota(0, stepCount + 1) | std::views::transform(getWidth));
    }

    double step = 1;
    /// In multiples of `step`, so that a tick at zero is exact.
    double firstTick = 0;
    int stepCount = 1;
};

struct Plot {
    QRectF area;
    Axis xAxis;
    Axis yAxis;

    QPointF mapPoint(double x, double y) const {
        return {area.left() + area.width() * xAxis.getFraction(x),
                area.bottom() - area.height() * yAxis.getFraction(y)};
    }
};

auto selectFinitePoints(const Figure::Series& series) {
    return series.points | std::views::filter([](const Figure::Point& point) {
               return std::isfinite(point.x + point.y + point.low + point.high);
           });
}

QRectF computeBounds(const Figure& figure) {
    QPolygonF corners;
    for (const Figure::Series& series : figure.series) {
        for (const Figure::Point& point : selectFinitePoints(series)) {
            corners << QPointF(point.x, point.low) << QPointF(point.x, point.high);
        }
    }
    return corners.isEmpty() ? QRectF(0, 0, 1, 1) : corners.boundingRect();
}

Plot fitPlot(QRectF area, const Figure& figure, const QFontMetricsF& metrics) {
    const QRectF bounds = computeBounds(figure);
    const double lineHeight = metrics.height();
    area.adjust(figure.yLabel.empty() ? 0 : lineHeight + figureSpacing, lineHeight / 2 + 1, 0,
                -2 * lineHeight - 2 * figureSpacing);
    const Axis yAxis(bounds.top(), bounds.bottom(), area.height() / (2.4 * lineHeight));
    area.setLeft(area.left() + yAxis.computeMaxLabelWidth(metrics) + figureSpacing);
    const Axis xAxis(bounds.left(), bounds.right(), area.width() / (4 * lineHeight));
    area.setRight(area.right() - xAxis.computeMaxLabelWidth(metrics) / 2 - 1);
    return {.area = area.toRect(), .xAxis = xAxis, .yAxis = yAxis};
}

void paintCenteredText(QPainter& painter, const QRectF& box, const std::string& text) {
    painter.drawText(box, Qt::AlignCenter,
                     painter.fontMetrics().elidedText(QString::fromStdString(text), Qt::ElideRight, box.width()));
}

void paintAxes(QPainter& painter, const QRectF& frame, const Plot& plot, const Figure& figure,
               const FigureStyle& style) {
    const auto& [area, xAxis, yAxis] = plot;
    const double lineHeight = painter.fontMetrics().height();
    painter.fillRect(area, style.backgroundColor);
    painter.setPen(style.textColor);
    for (int tick = 0; tick <= yAxis.stepCount; ++tick) {
        const double y = std::round(area.bottom() - area.height() * tick / yAxis.stepCount);
        painter.fillRect(QRectF(area.left(), y, area.width(), 1), style.gridColor);
        painter.drawText(QRectF(area.left() - figureSpacing, y, 0, 1),
                         Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip, yAxis.formatLabel(tick));
    }
    for (int tick = 0; tick <= xAxis.stepCount; ++tick) {
        const double x = area.left() + area.width() * tick / xAxis.stepCount;
        painter.drawText(QRectF(x, area.bottom() + figureSpacing, 0, lineHeight), Qt::AlignCenter | Qt::TextDontClip,
                         xAxis.formatLabel(tick));
    }
    paintCenteredText(painter, {area.left(), frame.bottom() - lineHeight - figureSpacing / 2, area.width(), lineHeight},
                      figure.xLabel);
    painter.save();
    painter.rotate(-90);
    paintCenteredText(painter, {-frame.bottom(), frame.left(), frame.height(), lineHeight}, figure.yLabel);
    painter.restore();
}

void paintSeries(QPainter& painter, const Plot& plot, const Figure::Series& series, QColor color) {
    QPolygonF line;
    QPolygonF band;
    for (const Figure::Point& point : selectFinitePoints(series)) {
        line << plot.mapPoint(point.x, point.y);
        band.append(plot.mapPoint(point.x, point.high));
        band.prepend(plot.mapPoint(point.x, point.low));
    }
    painter.setPen(Qt::NoPen);
    painter.setBrush(QColor(color.red(), color.green(), color.blue(), 26));
    if (std::ranges::any_of(series.points, [](const Figure::Point& point) { return point.low < point.high; })) {
        painter.drawPolygon(band);
    }
    painter.setBrush(color);
    constexpr qsizetype maxMarkerCount = 12;
    if (line.size() <= maxMarkerCount) {
        for (const QPointF& point : line) {
            painter.drawEllipse(point, 3, 3);
        }
    }
    // Qt strokes a jagged polyline in superlinear time, so it is drawn in segments.
    constexpr qsizetype segmentLength = 16;
    painter.setPen(QPen(color, 2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    for (qsizetype start = 0; start + 1 < line.size(); start += segmentLength) {
        painter.drawPolyline(line.constData() + start, std::min(segmentLength + 1, line.size() - start));
    }
}

/// Paints the legend at the right edge of `frame`, in as many columns as necessary. Returns its width.
double paintLegend(QPainter& painter, const QRectF& frame, const Figure& figure, const FigureStyle& style) {
    const QFontMetricsF metrics(painter.font());
    double maxNameWidth = 0;
    for (const Figure::Series& series : figure.series) {
        maxNameWidth = std::max(maxNameWidth, metrics.horizontalAdvance(QString::fromStdString(series.name)));
    }
    if (maxNameWidth == 0) {
        return 0;
    }
    constexpr double markerWidth = 4 * figureSpacing;
    const double lineHeight = metrics.height() + figureSpacing;
    const int rowCount = std::max(1, static_cast<int>(frame.height() / lineHeight));
    const double columnCount = std::ceil(static_cast<double>(figure.series.size()) / rowCount);
    const double width = std::min(markerWidth + maxNameWidth + 2, frame.width() / 3 / columnCount);
    for (const auto& [index, series] : std::views::enumerate(figure.series)) {
        const auto [column, row] = std::div(static_cast<int>(index), rowCount);
        const QRectF entry(frame.right() - width * (columnCount - column), frame.top() + lineHeight * row, width,
                           lineHeight);
        painter.setPen(Qt::NoPen);
        painter.setBrush(QColor(getSeriesColor(style.firstColorIndex + index)));
        painter.drawEllipse(QPointF(entry.left() + markerWidth - 10, entry.center().y()), 4, 4);
        painter.setPen(style.textColor);
        painter.drawText(entry.adjusted(markerWidth, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                         metrics.elidedText(QString::fromStdString(series.name), Qt::ElideMiddle, width - markerWidth));
    }
    return width * columnCount;
}

} // namespace

void paintFigure(QPainter& painter, QRectF frame, const Figure& figure, const FigureStyle& style) {
    QFont font = painter.font();
    font.setPixelSize(style.fontPixelSize);
    font.setWeight(QFont::Normal);
    painter.setFont(font);
    painter.setRenderHint(QPainter::Antialiasing);
    frame.setRight(frame.right() - paintLegend(painter, frame, figure, style));
    const Plot plot = fitPlot(frame, figure, QFontMetricsF(font));
    paintAxes(painter, frame, plot, figure, style);
    for (const auto& [index, series] : std::views::enumerate(figure.series)) {
        paintSeries(painter, plot, series, QColor(getSeriesColor(style.firstColorIndex + index)));
    }
}

} // namespace goeswith
