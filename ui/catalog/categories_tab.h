#pragma once

#include "ui/catalog/categories_controller.h"

#include <QWidget>

class QComboBox;
class QLineEdit;
class QPushButton;

namespace goeswith {

class CardView;
class TableView;

/// Lists the categories with their items, and has the controls of a `CategoriesController`.
class CategoriesTab : public QWidget {
    Q_OBJECT

public:
    explicit CategoriesTab(Session& session);

private:
    void showCategories();
    void showSelectedItems();

    CategoriesController controller_;
    /// A source row is a `CategoryIndex`.
    TableView* categoryTable_;
    CardView* itemGrid_;
    /// An index is a depth.
    QComboBox* depthSelector_;
    QLineEdit* mergedNameField_;
    QPushButton* clusterButton_;
};

} // namespace goeswith
