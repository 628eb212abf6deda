#pragma once

#include "ui/catalog/association_controller.h"

#include <QWidget>

class QLabel;

namespace goeswith {

class CardView;
class TableView;

/// Lists the association rules of the baskets, and shows the items of the selected rule as cards.
class AssociationTab : public QWidget {
    Q_OBJECT

public:
    explicit AssociationTab(Session& session);

private:
    QLayout* makeOptionRow();
    void showRules();
    void showRuleItems(int row);

    AssociationController controller_;
    QLabel* statusLabel_;
    TableView* ruleTable_;
    CardView* cardView_;
};

} // namespace goeswith
