#pragma once

#include "core/data/labels.h"

#include <QTableView>

namespace goeswith {

/// A heat map of the label counts from each category to each other. The categories with most labels come first.
class CategoryLinkMatrix : public QTableView {
    Q_OBJECT

public:
    CategoryLinkMatrix();

    void setGraph(const Catalog& catalog, const CategoryGraph& graph);
};

} // namespace goeswith
