#include "ui/common/card_delegate.h"

#include "app/reporting/explanation_text.h"
#include "core/util/random.h"

#include <QGuiApplication>
#include <QPainter>

namespace goeswith {
namespace {

constexpr QColor positiveColor(0x12, 0x85, 0x5a);
constexpr QColor negativeColor(0xc2, 0x47, 0x2e);
constexpr QColor rankBadgeColor(0x3a, 0x3e, 0x52);
constexpr QColor evidenceBadgeColor(0x3a, 0x3e, 0x52, 190);
constexpr QColor evidenceTextColor(0x1f, 0x96, 0x68);
constexpr QColor lowConfidenceTextColor(0xc0, 0x7a, 0x10);
constexpr QColor tileTextColor(0x1d, 0x20, 0x30);
constexpr int smallFontPixelSize = 11;
constexpr int evidenceLineHeight = 15;

void setFontPixelSize(QPainter& painter, int pixelSize) {
    QFont font = painter.font();
    font.setPixelSize(pixelSize);
    painter.setFont(font);
}

void paintBadge(QPainter& painter, const QRectF& tile, Qt::Alignment corner, const QString& text, const QColor& color) {
    QRectF badge(0, corner.testFlag(Qt::AlignBottom) ? tile.bottom() - 24 : tile.top() + 5,
                 std::max(19, painter.fontMetrics().horizontalAdvance(text) + 11), 19);
    badge.moveLeft(corner.testFlag(Qt::AlignLeft) ? tile.left() + 5 : tile.right() - 5 - badge.width());
    painter.setPen(Qt::NoPen);
    painter.setBrush(color);
    painter.drawRoundedRect(badge, 9.5, 9.5);
    painter.setPen(Qt::white);
    painter.drawText(badge, Qt::AlignCenter, text);
}

/// Returns the purchase probability if the card has one, else the score of a ranked card, else an empty string.
QString formatCardScore(const Card& card) {
    if (const auto probability = card.explanation ? card.explanation->probability : std::nullopt) {
        return toQString(formatPercentage(*probability));
    }
    return card.rank > 0 && !std::isnan(card.score) ? QString::number(card.score, 'f', 2) : QString();
}

void paintCaption(QPainter& painter, const QStyleOptionViewItem& option, const QRectF& tile, const Card& card,
                  const QString& title, const QString& price) {
    const QRectF line(tile.left() + 7, tile.bottom() + 3, tile.width() - 14, 17);
    painter.setPen(option.palette.color(QPalette::Text));
    painter.drawText(line, Qt::AlignVCenter, option.fontMetrics.elidedText(title, Qt::ElideRight, line.width()));
    painter.setPen(QGuiApplication::palette().color(QPalette::PlaceholderText));
    painter.drawText(line.translated(0, 17), Qt::AlignVCenter, price);
    painter.drawText(line.translated(0, 17), Qt::AlignVCenter | Qt::AlignRight, formatCardScore(card));
    if (card.explanation) {
        setFontPixelSize(painter, smallFontPixelSize);
        painter.setPen(card.explanation->isLowConfidence ? lowConfidenceTextColor : evidenceTextColor);
        painter.drawText(line.translated(0, 33), Qt::AlignVCenter, card.evidenceText);
    }
}

} // namespace

bool paintTile(QPainter& painter, ThumbnailCache& thumbnails, const Item& item, const QRectF& area) {
    const double radius = std::min(8.0, area.width() / 10);
    painter.save();
    painter.setPen(Qt::NoPen);
    painter.setBrush(Qt::white);
    painter.drawRoundedRect(area, radius, radius);
    const QRectF imageArea = area.adjusted(radius / 2, radius / 2, -radius / 2, -radius / 2);
    const bool showsTitle = thumbnails.paint(painter, item.image, imageArea) == ThumbnailCache::State::Unavailable;
    if (showsTitle) {
        const bool isSmall = area.width() < 100;
        painter.setBrush(QColor::fromHsl(static_cast<int>(computeStableHash(item.category) % 360), 110, 236));
        painter.drawRoundedRect(area, radius, radius);
        setFontPixelSize(painter, isSmall ? 10 : 12);
        painter.setPen(tileTextColor);
        QRectF textArea = area.adjusted(6, isSmall ? 5 : 26, -5, -3);
        const double lineHeight = std::ceil(QFontMetricsF(painter.font()).height());
        textArea.setHeight(std::floor(textArea.height() / lineHeight) * lineHeight);
        painter.drawText(textArea, Qt::TextWordWrap, area.width() < 48 ? QString() : formatTitle(item));
    }
    painter.restore();
    return showsTitle;
}

CardDelegate::CardDelegate(const CardModel& model, ThumbnailCache& thumbnails, bool hasCaptions, QObject* parent)
    : QStyledItemDelegate(parent), model_(model), thumbnails_(thumbnails), hasCaptions_(hasCaptions) {}

std::optional<CardDelegate::Badge> CardDelegate::selectStatusBadge(const Card& card, const Item& item,
                                                                   const QColor& accentColor) {
    if (!card.badge.isEmpty()) {
        return Badge{card.badge, card.isBadgePositive ? positiveColor : accentColor};
    }
    if (!card.baselineRank) {
        if (item.status == ItemStatus::Hidden) {
            return Badge{tr("hidden"), negativeColor};
        }
        if (item.status == ItemStatus::Retired) {
            return Badge{tr("retired"), negativeColor};
        }
        if (item.isSoldOut() && card.explanation) {
            return Badge{tr("sold out"), negativeColor};
        }
    }
    if (card.isTrueComplement) {
        return Badge{tr("✓ true"), positiveColor};
    }
    if (card.baselineRank == 0) {
        return Badge{tr("new"), accentColor};
    }
    const int rankGain = card.baselineRank.value_or(card.rank) - card.rank;
    if (rankGain > 0) {
        return Badge{QString("▲ %1").arg(rankGain), positiveColor};
    }
    if (rankGain < 0) {
        return Badge{QString("▼ %1").arg(-rankGain), negativeColor};
    }
    return std::nullopt;
}

void CardDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    const Card& card = model_.getCards()[index.row()];
    const Item& item = model_.getItem(index.row());
    const double inset = cardMargin - 0.5;
    const QRectF frame = QRectF(option.rect).adjusted(inset, inset, -inset, -inset);
    const int textHeight = captionHeight + (card.explanation ? evidenceLineHeight : 0);
    const QRectF tile = frame.adjusted(0, 0, 0, hasCaptions_ ? -textHeight : 0);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);
    painter->setBrush(QGuiApplication::palette().base());
    painter->drawRoundedRect(frame, 8, 8);

    const bool tileShowsTitle = paintTile(*painter, thumbnails_, item, tile);
    if (hasCaptions_) {
        paintCaption(*painter, option, tile, card, tileShowsTitle ? toQString(item.id) : formatTitle(item),
                     formatPrice(item));
    }

    setFontPixelSize(*painter, smallFontPixelSize);
    if (card.rank > 0) {
        paintBadge(*painter, tile, Qt::AlignLeft, QString::number(card.rank), rankBadgeColor);
    }
    if (!card.evidenceText.isEmpty() && !card.explanation) {
        paintBadge(*painter, tile, Qt::AlignLeft | Qt::AlignBottom, card.evidenceText, evidenceBadgeColor);
    }
    if (const auto badge = selectStatusBadge(card, item, option.palette.color(QPalette::Accent))) {
        paintBadge(*painter, tile, Qt::AlignRight, badge->text, badge->color);
    }

    const bool isHighlighted =
        option.state.testAnyFlags(QStyle::State_Selected | QStyle::State_MouseOver | QStyle::State_HasFocus);
    const QColor borderColor = QGuiApplication::palette().color(isHighlighted ? QPalette::Accent : QPalette::Mid);
    painter->setPen(QPen(borderColor, isHighlighted ? 2 : 1));
    painter->setBrush(Qt::NoBrush);
    painter->drawRoundedRect(frame, 8, 8);
    painter->restore();
}

} // namespace goeswith
