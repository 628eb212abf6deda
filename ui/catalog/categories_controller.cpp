#include "ui/catalog/categories_controller.h"

#include "app/services/review/category_edits.h"

namespace goeswith {

CategoriesController::DepthRange CategoriesController::readDepthRange() const {
    constexpr int maxLevelCount = 20;
    DepthRange range;
    getSession().getErrors().tryRun([&] {
        const WorkspaceData& data = getContext()->getData();
        // The full depth is offered as 0.
        range.maxDepth = std::clamp(getMaxCategoryDepth(data), 1, maxLevelCount) - 1;
        range.currentDepth = std::min(readCategoryPlan(data).depth, range.maxDepth);
    });
    return range;
}

int CategoriesController::countUncategorizedItems() const {
    return static_cast<int>(std::ranges::count(getCatalog().getItems(), "", &Item::category));
}

std::vector<ItemIndex> CategoriesController::listItems(const std::vector<CategoryIndex>& categories) const {
    std::vector<ItemIndex> items;
    for (const CategoryIndex category : categories) {
        items.append_range(getCatalog().getCategoryItems(category));
    }
    return items;
}

void CategoriesController::setDepth(int depth) {
    getSession().getEdits().submitEdit(
        [depth](const WorkspaceContext& context) { return makeCategoryDepthEdit(context.getData(), depth); });
}

void CategoriesController::mergeCategories(const std::vector<CategoryIndex>& categories, const QString& mergedName) {
    getSession().getEdits().submitEdit([&](const WorkspaceContext& context) {
        std::vector<std::string> names;
        names.reserve(categories.size());
        for (const CategoryIndex category : categories) {
            names.push_back(context.getCatalog().getCategoryName(category));
        }
        return makeCategoryMergeEdit(context.getData(), names, mergedName.trimmed().toStdString());
    });
}

void CategoriesController::clusterItems() {
    getSession().getJobQueue().enqueue(makeClusterJob());
}

} // namespace goeswith
