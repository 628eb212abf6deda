#include "ui/common/curve_plot.h"

#include "app/reporting/figure_painter.h"
#include "ui/common/glossary.h"
#include "ui/common/widget_factory.h"

#include <QGuiApplication>
#include <QPainter>

namespace goeswith {

CurvePlot::CurvePlot(const char* objectName) {
    setWidgetNames(*this, objectName);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void CurvePlot::setFigure(Figure figure, std::size_t firstColorIndex) {
    figure_ = std::move(figure);
    firstColorIndex_ = firstColorIndex;
    setToolTip(makeTooltip(getGlossaryText(toQString(figure_.title + ' ' + figure_.yLabel))));
    update();
}

void CurvePlot::paintEvent(QPaintEvent*) {
    const QPalette theme = QGuiApplication::palette();
    QPainter painter(this);
    QRect frame = rect();
    if (!figure_.title.empty()) {
        QFont titleFont = font();
        titleFont.setPixelSize(13);
        titleFont.setWeight(QFont::Medium);
        painter.setFont(titleFont);
        painter.setPen(theme.color(QPalette::Text));
        painter.drawText(frame, Qt::AlignHCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(toQString(figure_.title), Qt::ElideRight, width()));
        frame.setTop(painter.fontMetrics().height());
    }
    paintFigure(painter, frame, figure_,
                {.textColor = theme.color(QPalette::Text),
                 .gridColor = theme.color(QPalette::Mid),
                 .backgroundColor = theme.color(QPalette::Base),
                 .fontPixelSize = 12,
                 .firstColorIndex = firstColorIndex_});
}

Figure::Series makeSeries(std::span<const CurvePoint> points, const std::string& series, const std::string& name) {
    Figure::Series line{name, {}};
    for (const CurvePoint& point : points) {
        if (point.series == series) {
            line.points.push_back({point.epoch, point.value, point.value, point.value});
        }
    }
    return line;
}

} // namespace goeswith
