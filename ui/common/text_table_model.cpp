#include "ui/common/text_table_model.h"

#include "ui/common/glossary.h"
#include "ui/common/text_format.h"

#include <cmath>
#include <numeric>

namespace goeswith {

void TextTableModel::setTable(const QStringList& header, int sourceRowCount, CellText getCellText) {
    beginResetModel();
    header_ = header;
    getCellText_ = std::move(getCellText);
    sourceRows_.resize(sourceRowCount);
    std::ranges::iota(sourceRows_, 0);
    endResetModel();
}

int TextTableModel::rowCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(sourceRows_.size());
}

int TextTableModel::columnCount(const QModelIndex& parent) const {
    return parent.isValid() ? 0 : static_cast<int>(header_.size());
}

QVariant TextTableModel::data(const QModelIndex& index, int role) const {
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    QString text = getCellText_(sourceRows_[index.row()], index.column());
    if (role == Qt::DisplayRole) {
        return text;
    }
    // Only a cell that may be elided has a tooltip.
    return makeTooltip(text.size() > 30 ? text.left(2000) : QString());
}

QVariant TextTableModel::headerData(int section, Qt::Orientation orientation, int role) const {
    if (orientation == Qt::Horizontal && role == Qt::ToolTipRole) {
        return makeTooltip(getGlossaryText(header_.value(section)));
    }
    return orientation == Qt::Horizontal && role == Qt::DisplayRole ? header_.value(section) : QVariant();
}

void TextTableModel::sort(int column, Qt::SortOrder order) {
    if (column < 0 || column >= header_.size()) {
        return;
    }
    std::vector<std::pair<double, QString>> keys;
    for (int sourceRow = 0; sourceRow < std::ssize(sourceRows_); ++sourceRow) {
        QString text = getCellText_(sourceRow, column);
        const double number = text.section(' ', 0, 0).remove('%').toDouble();
        keys.emplace_back(std::isnan(number) ? 0 : number, text.toCaseFolded());
    }
    beginResetModel();
    std::ranges::stable_sort(sourceRows_, [&](int left, int right) {
        return order == Qt::AscendingOrder ? keys[left] < keys[right] : keys[right] < keys[left];
    });
    endResetModel();
}

} // namespace goeswith
