#pragma once

#include "core/report/report.h"

#include <QColor>
#include <QRectF>

class QPainter;

namespace goeswith {

struct FigureStyle {
    QColor textColor;
    QColor gridColor;
    QColor backgroundColor;
    int fontPixelSize = 0;
    /// The `getSeriesColor` index of the first series.
    std::size_t firstColorIndex = 0;
};

/// Paints the axes, lines, confidence bands and legend of `figure` into `frame`, without its title. Points with a
/// non-finite coordinate are skipped.
void paintFigure(QPainter& painter, QRectF frame, const Figure& figure, const FigureStyle& style);

} // namespace goeswith
