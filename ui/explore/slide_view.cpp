#include "ui/explore/slide_view.h"

#include <QGuiApplication>
#include <QPainter>

namespace goeswith {

SlideView::SlideView(SlideContent content, QString pageLabel)
    : content_(std::move(content)), pageLabel_(std::move(pageLabel)) {
    setObjectName("slide");
    setAccessibleName(tr("%1, with %2").arg(content_.seed.title, content_.category));
}

void SlideView::paintEvent(QPaintEvent*) {
    constexpr QSizeF canvas(1600, 900);
    QPainter painter(this);
    painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
    const double scale = std::min(width() / canvas.width(), height() / canvas.height());
    painter.translate((width() - canvas.width() * scale) / 2, (height() - canvas.height() * scale) / 2);
    painter.scale(scale, scale);
    paintText(painter, {60, 36, 1400, 70}, tr("What goes with it: %1").arg(content_.category), 44);
    paintText(painter, {1460, 850, 120, 30}, pageLabel_, 16, QPalette::PlaceholderText);
    paintSlideTile(painter, {60, 170, 400, 610}, content_.seed, 24);

    const bool isSingleRun = content_.rows.size() == 1;
    const double rowHeight = 720.0 / content_.rows.size();
    const int columnCount = isSingleRun ? 4 : 5;
    const QSizeF cell = isSingleRun ? QSizeF(258, 345) : QSizeF(206, rowHeight - 40);
    for (double top = 130; const SlideContent::Row& row : content_.rows) {
        paintText(painter, {520, top, 1020, 34}, row.runName, 20, QPalette::PlaceholderText);
        for (int index = 0; const SlideContent::Tile& tile : row.tiles) {
            const int gridRow = index / columnCount;
            const int gridColumn = index++ % columnCount;
            const QPointF topLeft(520 + gridColumn * cell.width(), top + 40 + gridRow * cell.height());
            paintSlideTile(painter, {topLeft, cell - QSizeF(14, 10)}, tile, 17);
        }
        top += rowHeight;
    }
}

void SlideView::paintText(QPainter& painter, const QRectF& area, const QString& text, int pixelSize,
                          QPalette::ColorRole colorRole) const {
    QFont textFont = font();
    textFont.setPixelSize(pixelSize);
    painter.setFont(textFont);
    painter.setPen(QGuiApplication::palette().color(colorRole));
    painter.drawText(area, Qt::AlignVCenter, QFontMetricsF(textFont).elidedText(text, Qt::ElideRight, area.width()));
}

void SlideView::paintSlideTile(QPainter& painter, const QRectF& area, const SlideContent::Tile& tile,
                               int pixelSize) const {
    const QRectF frame = area.adjusted(0, 0, 0, -3.0 * pixelSize);
    QRectF imageArea({}, QSizeF(tile.image.size()).scaled(frame.size() - QSizeF(12, 12), Qt::KeepAspectRatio));
    imageArea.moveCenter(frame.center());
    painter.setPen(QGuiApplication::palette().color(QPalette::Mid));
    painter.setBrush(Qt::white);
    painter.drawRoundedRect(frame, 12, 12);
    painter.drawImage(imageArea, tile.image);
    const QRectF line(area.left() + 4, frame.bottom() + 4, area.width() - 8, 1.3 * pixelSize);
    paintText(painter, line, tile.title, pixelSize);
    paintText(painter, line.translated(0, line.height()), tile.price, pixelSize, QPalette::PlaceholderText);
}

} // namespace goeswith
