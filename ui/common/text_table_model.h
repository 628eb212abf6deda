#pragma once

#include <QAbstractTableModel>

#include <functional>

namespace goeswith {

/// The model of a `TableView`. It stores only a permutation of the source rows, and gets cells from a function.
class TextTableModel : public QAbstractTableModel {
public:
    using CellText = std::function<QString(int sourceRow, int column)>;

    using QAbstractTableModel::QAbstractTableModel;

    void setTable(const QStringList& header, int sourceRowCount, CellText getCellText);
    int getSourceRow(int row) const { return sourceRows_.at(row); }

    int rowCount(const QModelIndex& parent) const override;
    int columnCount(const QModelIndex& parent) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// Sorts stably by a cell's leading number (0 if it has none), and then by its case-folded text.
    void sort(int column, Qt::SortOrder order) override;

private:
    QStringList header_;
    CellText getCellText_;
    std::vector<int> sourceRows_;
};

} // namespace goeswith
