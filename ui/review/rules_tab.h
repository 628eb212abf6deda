#pragma once

#include "ui/review/rules_controller.h"

#include <QWidget>

namespace goeswith {

class TableView;

/// Shows the filter form and the table of all rules and decisions.
class RulesTab : public QWidget {
    Q_OBJECT

public:
    explicit RulesTab(Session& session);

private:
    QLayout* makeEditRow();
    void showRules();

    RulesController controller_;
    TableView* ruleTable_;
};

} // namespace goeswith
