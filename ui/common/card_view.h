#pragma once

#include "ui/common/card_delegate.h"

#include <QListView>

namespace goeswith {

/// Shows items as cards, in a grid that fills the view's width or in one row.
class CardView : public QListView {
    Q_OBJECT

public:
    enum class Mode {
        /// A grid of small images without captions.
        Tiles,
        Grid,
        /// Two rows of four cards fill the view.
        FourByTwo,
        /// One row that scrolls horizontally.
        Strip
    };

    CardView(ThumbnailCache& thumbnails, Mode mode, const char* objectName);

    CardModel& getModel() { return *model_; }
    QSize getCellSize() const { return delegate_->getCellSize(); }
    /// Returns null if no card is current.
    const Card* getCurrentCard() const;
    /// `row` is clamped to the last row.
    void setCurrentRow(int row);
    /// Accepts cards that are dragged from other views, and shows `placeholderText` while the view is empty.
    void enableDrops(const QString& placeholderText);

Q_SIGNALS:
    /// The user clicked a card or pressed Enter on it.
    void itemActivated(goeswith::ItemIndex item);
    void rowHighlighted(int row);
    void menuRequested(const goeswith::Card& card, QPoint globalPosition);
    void itemDropped(goeswith::ItemIndex item);

protected:
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragMoveEvent(QDragMoveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QSize computeGridCellSize() const;

    CardModel* model_;
    CardDelegate* delegate_;
    Mode mode_;
    QString placeholderText_;
};

} // namespace goeswith
