#include "ui/catalog/categories_tab.h"

#include "ui/common/card_view.h"
#include "ui/common/table_view.h"
#include "ui/common/widget_factory.h"

namespace goeswith {

CategoriesTab::CategoriesTab(Session& session)
    : controller_(session), categoryTable_(new TableView("categories")),
      itemGrid_(new CardView(session.getThumbnails(), CardView::Mode::Tiles, "categoryMembers")),
      depthSelector_(makeComboBox(tr("The levels of the category tree that count"), "depth")),
      mergedNameField_(makeLineEdit(tr("Select two or more, and name them"), "mergedName")),
      clusterButton_(makeButton({}, "cluster", [this] { controller_.clusterItems(); }, "primary")) {
    categoryTable_->setFixedWidth(470);
    mergedNameField_->setFixedWidth(250);
    clusterButton_->setToolTip(makeTooltip(tr("By their photos and words: into the category of the items most like "
                                              "them or, where there is none, into new groups.")));
    QPushButton* mergeButton = makeButton(tr("Merge"), "merge", [this] {
        controller_.mergeCategories(categoryTable_->getSelectedRows(), mergedNameField_->text());
    });
    setLayout(makeColumn({makeRow({depthSelector_, mergedNameField_, mergeButton, 1, clusterButton_}),
                          makeRow({categoryTable_, itemGrid_})}));

    connect(depthSelector_, &QComboBox::activated, &controller_, &CategoriesController::setDepth);
    connect(categoryTable_->selectionModel(), &QItemSelectionModel::selectionChanged, this,
            &CategoriesTab::showSelectedItems);
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, &CategoriesTab::showCategories);
}

void CategoriesTab::showCategories() {
    const auto context = controller_.getContext();
    itemGrid_->getModel().setCards(nullptr, {});
    categoryTable_->setTable({tr("Category"), tr("Items")}, context->getCatalog().getCategoryCount(),
                             [context](int row, int column) {
                                 const Catalog& catalog = context->getCatalog();
                                 return column == 0 ? toQString(catalog.getCategoryName(row))
                                                    : QString::number(catalog.getCategoryItems(row).size());
                             });
    mergedNameField_->setText({});

    const CategoriesController::DepthRange range = controller_.readDepthRange();
    depthSelector_->clear();
    depthSelector_->addItem(tr("All levels"));
    for (int depth = 1; depth <= range.maxDepth; ++depth) {
        depthSelector_->addItem(depth == 1 ? tr("The top level") : tr("%n levels", nullptr, depth));
    }
    depthSelector_->setCurrentIndex(range.currentDepth);

    const int uncategorizedCount = controller_.countUncategorizedItems();
    clusterButton_->setText(tr("Sort %Ln items without a category", nullptr, uncategorizedCount));
    clusterButton_->setVisible(uncategorizedCount > 0);
}

void CategoriesTab::showSelectedItems() {
    const std::vector<ItemIndex> items = controller_.listItems(categoryTable_->getSelectedRows());
    if (!items.empty() && !mergedNameField_->isModified()) {
        mergedNameField_->setText(toQString(controller_.getCatalog()[items.front()].category));
    }
    itemGrid_->getModel().setItems(controller_.getContext(), items);
}

} // namespace goeswith
