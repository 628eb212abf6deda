#include "ui/explore/category_link_matrix.h"

#include "ui/common/category_text.h"
#include "ui/common/text_format.h"

#include <QGuiApplication>
#include <QHeaderView>

#include <cmath>

namespace goeswith {
namespace {

class CategoryLinkTableModel : public QAbstractTableModel {
public:
    CategoryLinkTableModel(const Catalog& catalog, CategoryGraph graph, QObject* parent)
        : QAbstractTableModel(parent), graph_(std::move(graph)) {
        std::vector<int> totals(catalog.getCategoryCount());
        for (CategoryIndex category = 0; category < catalog.getCategoryCount(); ++category) {
            sortedCategories_.push_back(category);
            categoryNames_ << toQString(catalog.getCategoryName(category));
            for (const auto& edge : graph_.getEdges(category)) {
                totals[category] += edge.labelCount;
                maxLabelCount_ = std::max(maxLabelCount_, edge.labelCount);
            }
        }
        std::ranges::stable_sort(sortedCategories_, std::greater{},
                                 [&](CategoryIndex category) { return totals[category]; });
    }

    int rowCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : static_cast<int>(sortedCategories_.size());
    }
    int columnCount(const QModelIndex& parent) const override { return rowCount(parent); }

    QVariant data(const QModelIndex& index, int role) const override {
        if (!index.isValid()) {
            return {};
        }
        const CategoryIndex source = sortedCategories_[index.row()];
        const CategoryIndex target = sortedCategories_[index.column()];
        const int labelCount = graph_.getLabelCount(source, target);
        if (role == Qt::BackgroundRole) {
            QColor color = QGuiApplication::palette().color(QPalette::Accent);
            color.setAlphaF(std::sqrt(static_cast<float>(labelCount) / maxLabelCount_));
            return color;
        }
        if (role == Qt::ToolTipRole || role == Qt::AccessibleTextRole) {
            return makeTooltip(CategoryLinkMatrix::tr("%Ln labels: %1 → %2", nullptr, labelCount)
                                   .arg(categoryNames_[source], categoryNames_[target]));
        }
        return {};
    }

    QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
        constexpr int maxNameLength = 28;
        if (role != Qt::DisplayRole || section < 0 || section >= categoryNames_.size()) {
            return {};
        }
        QString text = QString::number(section + 1);
        if (orientation == Qt::Vertical) {
            text +=
                "  " + abbreviateCategory(categoryNames_[sortedCategories_[section]].toStdString()).left(maxNameLength);
        }
        return text;
    }

private:
    CategoryGraph graph_;
    std::vector<CategoryIndex> sortedCategories_;
    QStringList categoryNames_;
    int maxLabelCount_ = 1;
};

} // namespace

CategoryLinkMatrix::CategoryLinkMatrix() {
    setObjectName("links");
    setAccessibleName(tr("Labels between categories"));
    setShowGrid(false);
    setTabKeyNavigation(false);
    setSelectionMode(NoSelection);
    horizontalHeader()->setDefaultSectionSize(34);
    verticalHeader()->setDefaultSectionSize(26);
}

void CategoryLinkMatrix::setGraph(const Catalog& catalog, const CategoryGraph& graph) {
    const QAbstractItemModel* previousModel = model();
    setModel(new CategoryLinkTableModel(catalog, graph, this));
    delete previousModel;
}

} // namespace goeswith
