#include "ui/common/photo_tile.h"

#include "ui/common/card_delegate.h"

#include <QGuiApplication>
#include <QPainter>

namespace goeswith {

PhotoTile::PhotoTile(ThumbnailCache& thumbnails, QSize size) : thumbnails_(thumbnails) {
    setFixedSize(size);
    connect(&thumbnails, &ThumbnailCache::thumbnailLoaded, this, qOverload<>(&QWidget::update));
}

void PhotoTile::setItem(const Item& item) {
    item_ = item;
    setAccessibleName(formatTitle(item));
    update();
}

void PhotoTile::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF frame = QRectF(rect()).adjusted(1, 1, -1, -1);
    paintTile(painter, thumbnails_, item_, frame);
    painter.setPen(QPen(QGuiApplication::palette().accent(), 2));
    painter.drawRoundedRect(frame, 8, 8);
}

} // namespace goeswith
