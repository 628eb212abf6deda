#include "ui/explore/map_view.h"

#include "ui/common/card_view.h"
#include "ui/common/text_format.h"

#include <QPainter>
#include <QToolTip>
#include <QWheelEvent>

namespace goeswith {
namespace {

constexpr double minThumbnailSide = 15;
constexpr double maxThumbnailSide = 260;

QColor getCategoryColor(CategoryIndex category) {
    if (category == noCategory) {
        return Qt::gray;
    }
    // Hue steps of the golden angle keep the colors of consecutive categories distinct.
    return QColor::fromHsl(category * 137 % 360, 150, 130 + category % 3 * 25);
}

} // namespace

MapView::MapView(ThumbnailCache& thumbnails) : thumbnails_(thumbnails) {
    setObjectName("map");
    setAccessibleName(tr("Map of items"));
    setFocusPolicy(Qt::StrongFocus);
    connect(&thumbnails, &ThumbnailCache::thumbnailLoaded, this, qOverload<>(&QWidget::update));
}

void MapView::setItems(std::shared_ptr<const WorkspaceContext> context, std::vector<ItemIndex> items,
                       Matrix positions) {
    context_ = std::move(context);
    items_ = std::move(items);
    positions_ = std::move(positions);
    extent_ = {1, 1};
    for (std::size_t row = 0; row < positions_.getRowCount(); ++row) {
        extent_ = extent_.expandedTo({positions_.getRow(row)[0] + 0.5, positions_.getRow(row)[1] + 0.5});
    }
    zoom_ = 1;
    center_ = QRectF({}, extent_).center();
    update();
}

void MapView::setMarkers(std::vector<Marker> markers) {
    markers_ = std::move(markers);
    update();
}

double MapView::getScale() const {
    return zoom_ * std::min({width() / extent_.width(), height() / extent_.height(), maxThumbnailSide / 2});
}

QRectF MapView::getCellRect(std::size_t index) const {
    constexpr double cellSide = 0.94;
    const double scale = getScale();
    const QPointF topLeft(positions_.getRow(index)[0] - cellSide / 2, positions_.getRow(index)[1] - cellSide / 2);
    return {QRectF(rect()).center() + (topLeft - center_) * scale, QSizeF(scale, scale) * cellSide};
}

ItemIndex MapView::findItemAt(QPointF point) const {
    for (std::size_t index = items_.size(); index-- > 0;) {
        if (getCellRect(index).contains(point)) {
            return items_[index];
        }
    }
    return noItem;
}

void MapView::paintEvent(QPaintEvent*) {
    QPainter painter(this);
    const bool showsThumbnails = getScale() >= minThumbnailSide;
    painter.setRenderHint(QPainter::Antialiasing, showsThumbnails);
    for (std::size_t index = 0; index < items_.size(); ++index) {
        const QRectF cell = getCellRect(index);
        if (!cell.intersects(rect())) {
            continue;
        }
        const Catalog& catalog = context_->getCatalog();
        const QColor color = getCategoryColor(catalog.getCategory(items_[index]));
        if (!showsThumbnails) {
            painter.fillRect(cell, color);
            continue;
        }
        paintTile(painter, thumbnails_, catalog[items_[index]], cell);
        if (getItemCount() == catalog.size()) {
            painter.fillRect(cell.adjusted(0, std::max(cell.height() - 5, cell.height() * 0.8), 0, 0), color);
        }
    }
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t index = 0; index < markers_.size(); ++index) {
        paintMarker(painter, markers_[index], 2.5 * index);
    }
}

void MapView::paintMarker(QPainter& painter, const Marker& marker, double margin) const {
    // Each variant has its own embedding space, so its translated seed has no position in this layout. It is drawn at
    // the mean of its neighbors, weighted by reciprocal rank.
    std::vector<QRectF> cells;
    QPointF seedPosition;
    double weightSum = 0;
    for (const ItemIndex item : marker.neighbors) {
        if (const auto found = std::ranges::lower_bound(items_, item); found != items_.end() && *found == item) {
            cells.push_back(getCellRect(found - items_.begin()));
            seedPosition += cells.back().center() / cells.size();
            weightSum += 1.0 / cells.size();
        }
    }
    if (cells.empty()) {
        return;
    }
    seedPosition /= weightSum;
    painter.setBrush(Qt::NoBrush);
    for (const QRectF& cell : cells) {
        painter.setPen(QPen(marker.color, 1, Qt::DotLine));
        painter.drawLine(seedPosition, cell.center());
        painter.setPen(QPen(marker.color, 2.5));
        painter.drawRoundedRect(cell.adjusted(-margin, -margin, margin, margin), 4, 4);
    }
    painter.setPen(QPen(Qt::white, 2));
    painter.setBrush(marker.color);
    painter.drawPolygon(QPolygonF({{0, -11}, {11, 0}, {0, 11}, {-11, 0}}).translated(seedPosition));
}

void MapView::zoomBy(double factor, QPointF anchor) {
    const QPointF offset = anchor - QRectF(rect()).center();
    const QPointF layoutAnchor = center_ + offset / getScale();
    zoom_ = std::max(1.0, zoom_ * std::min(factor, maxThumbnailSide / getScale()));
    center_ = zoom_ == 1 ? QRectF({}, extent_).center() : layoutAnchor - offset / getScale();
    update();
}

bool MapView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) {
        return QWidget::event(event);
    }
    const auto* helpEvent = static_cast<QHelpEvent*>(event);
    QString tooltip;
    if (const ItemIndex index = findItemAt(helpEvent->pos()); index != noItem) {
        const Item& item = context_->getCatalog()[index];
        tooltip = makeTooltip(formatTitle(item) + '\n' + toQString(item.category));
    }
    QToolTip::showText(helpEvent->globalPos(), tooltip);
    return true;
}

void MapView::wheelEvent(QWheelEvent* event) {
    zoomBy(std::pow(1.0025, event->angleDelta().y()), event->position());
}

void MapView::keyPressEvent(QKeyEvent* event) {
    constexpr double panPixels = 60;
    constexpr double zoomStep = 1.4;
    const auto countKey = [&](Qt::Key key) { return event->key() == key ? 1 : 0; };
    const QPointF direction(countKey(Qt::Key_Right) - countKey(Qt::Key_Left),
                            countKey(Qt::Key_Down) - countKey(Qt::Key_Up));
    center_ += direction * panPixels / getScale();
    zoomBy(std::pow(zoomStep, countKey(Qt::Key_Plus) + countKey(Qt::Key_Equal) - countKey(Qt::Key_Minus)),
           QRectF(rect()).center());
}

void MapView::mousePressEvent(QMouseEvent* event) {
    pressPosition_ = dragPosition_ = event->position();
}

void MapView::mouseMoveEvent(QMouseEvent* event) {
    center_ -= (event->position() - std::exchange(dragPosition_, event->position())) / getScale();
    update();
}

void MapView::mouseReleaseEvent(QMouseEvent* event) {
    constexpr double minDragDistance = 4;
    const ItemIndex item = findItemAt(pressPosition_);
    if (item != noItem && (event->position() - pressPosition_).manhattanLength() < minDragDistance) {
        Q_EMIT itemActivated(item);
    }
}

} // namespace goeswith
