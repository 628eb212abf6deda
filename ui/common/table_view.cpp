#include "ui/common/table_view.h"

#include "ui/common/text_table_model.h"
#include "ui/common/widget_factory.h"

#include <QHeaderView>
#include <QKeyEvent>

#include <ranges>

namespace goeswith {

TableView::TableView(const char* objectName) : model_(new TextTableModel(this)) {
    setWidgetNames(*this, objectName);
    setModel(model_);
    setShowGrid(false);
    setWordWrap(false);
    setTabKeyNavigation(false);
    setAlternatingRowColors(true);
    setSelectionBehavior(SelectRows);
    setHorizontalScrollMode(ScrollPerPixel);
    verticalHeader()->hide();
    verticalHeader()->setDefaultSectionSize(25);
    horizontalHeader()->setDefaultAlignment(Qt::AlignLeft);
    horizontalHeader()->setStretchLastSection(true);
    horizontalHeader()->setHighlightSections(false);
    horizontalHeader()->setMaximumSectionSize(900);
    horizontalHeader()->setResizeContentsPrecision(100);
    setSortingEnabled(true);
    connect(selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (index.isValid()) {
            Q_EMIT rowHighlighted(getSourceRow(index));
        }
    });
    connect(this, &QTableView::clicked, this,
            [this](const QModelIndex& index) { Q_EMIT cellActivated(getSourceRow(index), index.column()); });
}

void TableView::setTable(const QStringList& header, int sourceRowCount, CellText getCellText) {
    constexpr int maxInitialColumnWidth = 340;
    horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    model_->setTable(header, sourceRowCount, std::move(getCellText));
    for (int column = 0; column < header.size(); ++column) {
        const int headerWidth = fontMetrics().horizontalAdvance(header[column]) + 4;
        setColumnWidth(column, std::min(std::max(sizeHintForColumn(column), headerWidth) + 10, maxInitialColumnWidth));
    }
}

void TableView::setSharedTable(const std::shared_ptr<const ReportTable>& table) {
    QStringList header;
    std::ranges::transform(table->header, std::back_inserter(header), toQString);
    setTable(header, static_cast<int>(table->rows.size()),
             [table](int row, int column) { return toQString(table->rows[row][column]); });
}

std::vector<int> TableView::getSelectedRows() const {
    return selectionModel()->selectedRows() |
           std::views::transform([this](const QModelIndex& index) { return getSourceRow(index); }) |
           std::ranges::to<std::vector<int>>();
}

int TableView::getSourceRow(const QModelIndex& index) const {
    return model_->getSourceRow(index.row());
}

void TableView::keyPressEvent(QKeyEvent* event) {
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid()) {
        Q_EMIT cellActivated(getSourceRow(currentIndex()), currentIndex().column());
    } else {
        QTableView::keyPressEvent(event);
    }
}

} // namespace goeswith
