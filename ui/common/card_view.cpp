#include "ui/common/card_view.h"

#include "ui/common/widget_factory.h"

#include <QContextMenuEvent>
#include <QGuiApplication>
#include <QKeyEvent>
#include <QMimeData>
#include <QPainter>
#include <QScrollBar>

namespace goeswith {

CardView::CardView(ThumbnailCache& thumbnails, Mode mode, const char* objectName)
    : model_(new CardModel(this)), delegate_(new CardDelegate(*model_, thumbnails, mode != Mode::Tiles, this)),
      mode_(mode) {
    setWidgetNames(*this, objectName);
    setModel(model_);
    setItemDelegate(delegate_);
    setFlow(LeftToRight);
    setWrapping(mode != Mode::Strip);
    setUniformItemSizes(true);
    setMouseTracking(true);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollMode(ScrollPerPixel);
    setVerticalScrollBarPolicy(mode == Mode::Strip ? Qt::ScrollBarAlwaysOff : Qt::ScrollBarAlwaysOn);
    // The scroll bar always occupies its width, so the layout is stable; the style sheet hides it while disabled.
    verticalScrollBar()->setEnabled(false);
    connect(verticalScrollBar(), &QScrollBar::rangeChanged, this,
            [this](int minimum, int maximum) { verticalScrollBar()->setEnabled(maximum > minimum); });
    if (mode == Mode::Strip) {
        setFixedHeight(getCellSize().height() + 12);
    }
    connect(&thumbnails, &ThumbnailCache::thumbnailLoaded, viewport(), qOverload<>(&QWidget::update));
    connect(selectionModel(), &QItemSelectionModel::currentChanged, this, [this](const QModelIndex& index) {
        if (index.isValid()) {
            Q_EMIT rowHighlighted(index.row());
        }
    });
    connect(this, &QListView::clicked, this,
            [this](const QModelIndex& index) { Q_EMIT itemActivated(model_->getCards()[index.row()].item); });
}

const Card* CardView::getCurrentCard() const {
    return currentIndex().isValid() ? &model_->getCards()[currentIndex().row()] : nullptr;
}

void CardView::setCurrentRow(int row) {
    setCurrentIndex(model_->index(std::min(row, model_->rowCount() - 1)));
}

void CardView::enableDrops(const QString& placeholderText) {
    placeholderText_ = placeholderText;
    setAcceptDrops(true);
}

void CardView::contextMenuEvent(QContextMenuEvent* event) {
    const QModelIndex index = event->reason() == QContextMenuEvent::Mouse ? indexAt(event->pos()) : currentIndex();
    if (index.isValid()) {
        Q_EMIT menuRequested(model_->getCards()[index.row()], event->globalPos());
    }
}

void CardView::paintEvent(QPaintEvent* event) {
    QListView::paintEvent(event);
    if (!placeholderText_.isEmpty() && model_->getCards().empty()) {
        QPainter painter(viewport());
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(QPen(QGuiApplication::palette().placeholderText(), 1, Qt::DashLine));
        painter.drawRoundedRect(QRectF(viewport()->rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8);
        painter.drawText(viewport()->rect(), Qt::AlignCenter, placeholderText_);
    }
}

void CardView::dragEnterEvent(QDragEnterEvent* event) {
    dragMoveEvent(event);
}

void CardView::dragMoveEvent(QDragMoveEvent* event) {
    // A drag from another process has no source, and its item index refers to another catalog.
    event->setAccepted(event->source() != nullptr && event->mimeData()->hasFormat(CardModel::mimeType));
}

void CardView::dropEvent(QDropEvent* event) {
    Q_EMIT itemDropped(event->mimeData()->data(CardModel::mimeType).toInt());
}

QSize CardView::computeGridCellSize() const {
    const int availableWidth = viewport()->width() - 2;
    if (mode_ == Mode::FourByTwo) {
        return {availableWidth / 4, std::min(viewport()->height() / 2 - 1, availableWidth / 2)};
    }
    const int minCellWidth = mode_ == Mode::Tiles ? 80 : 128;
    const int cellWidth = availableWidth / std::max(1, availableWidth / minCellWidth);
    return {cellWidth, mode_ == Mode::Tiles ? cellWidth * 6 / 5 : cellWidth + 12 + CardDelegate::captionHeight};
}

void CardView::resizeEvent(QResizeEvent* event) {
    if (mode_ != Mode::Strip) {
        delegate_->setCellSize(computeGridCellSize());
        setGridSize(getCellSize());
        doItemsLayout();
    }
    QListView::resizeEvent(event);
}

void CardView::keyPressEvent(QKeyEvent* event) {
    if (const Card* card = getCurrentCard();
        card != nullptr && (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)) {
        Q_EMIT itemActivated(card->item);
    } else {
        QListView::keyPressEvent(event);
    }
}

} // namespace goeswith
