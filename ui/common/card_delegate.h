#pragma once

#include "ui/common/card_model.h"
#include "ui/common/thumbnail_cache.h"

#include <QStyledItemDelegate>

namespace goeswith {

/// Paints the image of `item` on white within `area`. For an item without an image it paints the title on a color
/// derived from the category, and returns true.
bool paintTile(QPainter& painter, ThumbnailCache& thumbnails, const Item& item, const QRectF& area);

/// Paints the rows of a `CardModel`: the tile, its badges, and optionally a caption with title, price and score.
class CardDelegate : public QStyledItemDelegate {
    Q_OBJECT

public:
    /// In pixels: the caption below the tile, and the margin around a card within its cell.
    static constexpr int captionHeight = 40;
    static constexpr int cardMargin = 4;

    CardDelegate(const CardModel& model, ThumbnailCache& thumbnails, bool hasCaptions, QObject* parent);

    QSize getCellSize() const { return cellSize_; }
    void setCellSize(QSize size) { cellSize_ = size; }

    QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override { return cellSize_; }
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    struct Badge {
        QString text;
        QColor color;
    };

    /// Returns the badge with the highest priority for the top right corner.
    static std::optional<Badge> selectStatusBadge(const Card& card, const Item& item, const QColor& accentColor);

    const CardModel& model_;
    ThumbnailCache& thumbnails_;
    bool hasCaptions_;
    QSize cellSize_{112, 104 + 2 * cardMargin + captionHeight};
};

} // namespace goeswith
