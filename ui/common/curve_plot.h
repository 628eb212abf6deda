#pragma once

#include "core/report/report.h"
#include "core/util/progress.h"

#include <QWidget>

#include <span>

namespace goeswith {

/// Draws the lines and confidence bands of a `Figure` in the theme's colors. Named series appear in a legend.
class CurvePlot : public QWidget {
    Q_OBJECT

public:
    explicit CurvePlot(const char* objectName);

    /// `firstColorIndex` is the palette index of the first series.
    void setFigure(Figure figure, std::size_t firstColorIndex = 0);
    const Figure& getFigure() const { return figure_; }
    QSize sizeHint() const override { return {260, 170}; }
    QSize minimumSizeHint() const override { return {160, 110}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    Figure figure_;
    std::size_t firstColorIndex_ = 0;
};

/// Returns the elements of `points` that belong to `series`, as a line with the legend text `name`.
Figure::Series makeSeries(std::span<const CurvePoint> points, const std::string& series, const std::string& name);

} // namespace goeswith
