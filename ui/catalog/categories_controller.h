#pragma once

#include "ui/common/view_controller.h"

namespace goeswith {

/// Edits the categories of the open catalog: the depth of the category tree, merges, and clustering.
class CategoriesController : public ViewController {
    Q_OBJECT

public:
    /// A depth is a number of levels of the category tree; 0 means all levels.
    struct DepthRange {
        int maxDepth = 0;
        int currentDepth = 0;
    };

    using ViewController::ViewController;

    /// The depths that can be selected. If they cannot be read, it reports the error and offers only 0.
    DepthRange readDepthRange() const;
    int countUncategorizedItems() const;
    /// The items of `categories`, in that order.
    std::vector<ItemIndex> listItems(const std::vector<CategoryIndex>& categories) const;

    void setDepth(int depth);
    void mergeCategories(const std::vector<CategoryIndex>& categories, const QString& mergedName);
    /// Queues the job that assigns a category to each item without one.
    void clusterItems();
};

} // namespace goeswith
