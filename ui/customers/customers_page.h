#pragma once

#include "ui/customers/customers_controller.h"

#include <QWidget>

class QLabel;
class QStackedWidget;

namespace goeswith {

class CardView;
class ModelRunView;
class TableView;

/// Shows one customer's history and recommendations under a selectable model, and that model's latent factors.
class CustomersPage : public QWidget {
    Q_OBJECT

public:
    explicit CustomersPage(Session& session);

private:
    QWidget* makeRecommendationTab();
    void showMatches();
    void showHistory();
    void showRecommendations();

    CustomersController controller_;
    /// The placeholder for a workspace without customers, then the content.
    QStackedWidget* stack_;
    TableView* customerTable_;
    QLabel* traitsLabel_;
    CardView* historyView_;
    CardView* recommendationView_;
    ModelRunView* runView_ = nullptr;
};

} // namespace goeswith
