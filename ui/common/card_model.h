#pragma once

#include "app/workspace/workspace_context.h"
#include "ui/common/card.h"
#include "ui/common/text_format.h"

#include <QAbstractListModel>

namespace goeswith {

/// The list model of a `CardView`. It keeps the workspace context alive that its item indices refer to.
class CardModel : public QAbstractListModel {
    Q_OBJECT

public:
    /// The MIME type of a dragged card. The data is the item's index in decimal.
    static constexpr auto mimeType = "application/x-goeswith-item";

    using QAbstractListModel::QAbstractListModel;

    /// `context` may be null if `cards` is empty.
    void setCards(std::shared_ptr<const WorkspaceContext> context, std::vector<Card> cards);
    /// For long lists: cards are created in batches as the view scrolls.
    void setItems(std::shared_ptr<const WorkspaceContext> context, std::vector<ItemIndex> items);
    void setBadge(int row, const QString& badge, bool isPositive);
    const std::vector<Card>& getCards() const { return cards_; }
    const Item& getItem(int row) const { return context_->getCatalog()[cards_[row].item]; }

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    bool canFetchMore(const QModelIndex& parent) const override;
    void fetchMore(const QModelIndex& parent) override;
    Qt::ItemFlags flags(const QModelIndex& index) const override;
    QMimeData* mimeData(const QModelIndexList& indexes) const override;

private:
    static constexpr std::size_t fetchBatchSize = 20'000;

    std::shared_ptr<const WorkspaceContext> context_;
    std::vector<Card> cards_;
    /// All items of `setItems`; `cards_` covers a prefix of them.
    std::vector<ItemIndex> items_;
};

} // namespace goeswith
