#pragma once

#include "app/workspace/workspace_context.h"
#include "ui/common/thumbnail_cache.h"

#include <QWidget>

namespace goeswith {

/// Paints items on a plane: as thumbnails when zoomed in, and otherwise as cells in their category's color.
/// The mouse wheel and the + and - keys zoom; dragging and the arrow keys pan.
class MapView : public QWidget {
    Q_OBJECT

public:
    /// Highlights the recommendations of one variant.
    struct Marker {
        QColor color;
        /// Best first.
        std::vector<ItemIndex> neighbors;
    };

    explicit MapView(ThumbnailCache& thumbnails);

    /// `items` is ascending. `positions` has shape `items.size()` x 2, with adjacent items about one unit apart.
    void setItems(std::shared_ptr<const WorkspaceContext> context, std::vector<ItemIndex> items, Matrix positions);
    void setMarkers(std::vector<Marker> markers);
    int getItemCount() const { return static_cast<int>(items_.size()); }

Q_SIGNALS:
    void itemActivated(goeswith::ItemIndex item);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    /// In pixels per layout unit.
    double getScale() const;
    /// The rectangle of `items_[index]` in widget coordinates.
    QRectF getCellRect(std::size_t index) const;
    /// Returns `noItem` if no cell contains `point`.
    ItemIndex findItemAt(QPointF point) const;
    /// Scales the view by `factor`, keeping the widget position `anchor` fixed.
    void zoomBy(double factor, QPointF anchor);
    /// `margin` enlarges the frames, so that those of several markers remain visible.
    void paintMarker(QPainter& painter, const Marker& marker, double margin) const;

    ThumbnailCache& thumbnails_;
    std::shared_ptr<const WorkspaceContext> context_;
    std::vector<ItemIndex> items_;
    Matrix positions_;
    std::vector<Marker> markers_;
    /// `extent_` and `center_` are in layout units.
    QSizeF extent_;
    QPointF center_;
    /// 1 fits the whole layout.
    double zoom_ = 1;
    QPointF pressPosition_;
    QPointF dragPosition_;
};

} // namespace goeswith
