#include "ui/common/card_model.h"

#include "app/reporting/explanation_text.h"

#include <QMimeData>

namespace goeswith {

void CardModel::setCards(std::shared_ptr<const WorkspaceContext> context, std::vector<Card> cards) {
    beginResetModel();
    context_ = std::move(context);
    cards_ = std::move(cards);
    items_.clear();
    endResetModel();
}

void CardModel::setItems(std::shared_ptr<const WorkspaceContext> context, std::vector<ItemIndex> items) {
    setCards(std::move(context), makeCards(std::span(items).first(std::min(items.size(), fetchBatchSize))));
    items_ = std::move(items);
}

void CardModel::setBadge(int row, const QString& badge, bool isPositive) {
    Card& card = cards_.at(row);
    card.badge = badge;
    card.isBadgePositive = isPositive;
    Q_EMIT dataChanged(index(row), index(row));
}

int CardModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(cards_.size());
}

QVariant CardModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const Item& item = getItem(index.row());
    if (role == Qt::DisplayRole) {
        return formatTitle(item);
    }
    QStringList lines{formatTitle(item), toQString(item.category), tr("Id %1").arg(toQString(item.id))};
    if (item.stock) {
        lines << tr("%1 in stock").arg(*item.stock);
    }
    if (const auto& explanation = cards_[index.row()].explanation) {
        lines << toQString(describeExplanation(*explanation));
    }
    return makeTooltip(lines.join('\n'));
}

bool CardModel::canFetchMore(const QModelIndex& parent) const {
    return !parent.isValid() && cards_.size() < items_.size();
}

void CardModel::fetchMore(const QModelIndex& parent) {
    if (!canFetchMore(parent)) {
        return;
    }
    const auto batch =
        std::span(items_).subspan(cards_.size(), std::min(items_.size() - cards_.size(), fetchBatchSize));
    beginInsertRows({}, rowCount(), rowCount() + static_cast<int>(batch.size()) - 1);
    std::ranges::move(makeCards(batch), std::back_inserter(cards_));
    endInsertRows();
}

Qt::ItemFlags CardModel::flags(const QModelIndex& index) const {
    return QAbstractListModel::flags(index) | (index.isValid() ? Qt::ItemIsDragEnabled : Qt::NoItemFlags);
}

QMimeData* CardModel::mimeData(const QModelIndexList& indexes) const {
    auto* mime = new QMimeData;
    mime->setData(mimeType, QByteArray::number(cards_.at(indexes.front().row()).item));
    return mime;
}

} // namespace goeswith
