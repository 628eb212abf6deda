#pragma once

#include "ui/explore/slide_content.h"

#include <QWidget>

namespace goeswith {

/// Paints one slide on a 1600 by 900 canvas, which is scaled to fit the widget.
class SlideView : public QWidget {
    Q_OBJECT

public:
    SlideView(SlideContent content, QString pageLabel);

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    void paintText(QPainter& painter, const QRectF& area, const QString& text, int pixelSize,
                   QPalette::ColorRole colorRole = QPalette::Text) const;
    /// `pixelSize` is the font size of the title and the price.
    void paintSlideTile(QPainter& painter, const QRectF& area, const SlideContent::Tile& tile, int pixelSize) const;

    SlideContent content_;
    QString pageLabel_;
};

} // namespace goeswith
