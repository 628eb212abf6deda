#pragma once

#include "core/report/report_table.h"

#include <QTableView>

namespace goeswith {

class TextTableModel;

/// A sortable, read-only table whose cells are formatted on demand. Cells that start with a number sort numerically.
///
/// Every row index in this interface is a source row, which sorting does not change.
class TableView : public QTableView {
    Q_OBJECT

public:
    using CellText = std::function<QString(int row, int column)>;

    explicit TableView(const char* objectName);

    /// Replaces the content and resets the sort order. The view keeps `getCellText` until the next call.
    void setTable(const QStringList& header, int sourceRowCount, CellText getCellText);
    void setTable(const ReportTable& table) { setSharedTable(std::make_shared<const ReportTable>(table)); }
    /// Shares `table` instead of copying it. `Table` is `ReportTable`, with or without const.
    template <class Table>
    void setTable(const std::shared_ptr<Table>& table) {
        setSharedTable(table);
    }
    std::vector<int> getSelectedRows() const;
    int getSourceRow(const QModelIndex& index) const;

Q_SIGNALS:
    /// The user clicked a cell or pressed Enter on it.
    void cellActivated(int row, int column);
    void rowHighlighted(int row);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    void setSharedTable(const std::shared_ptr<const ReportTable>& table);

    TextTableModel* model_;
};

} // namespace goeswith
