#pragma once

#include "ui/review/overview_controller.h"

#include <QWidget>

class QLabel;

namespace goeswith {

class CardView;

/// Shows the products without suggestions, and the items that are suggested too often.
class OverviewTab : public QWidget {
    Q_OBJECT

public:
    explicit OverviewTab(Session& session);

    /// `review` may be null.
    void setReview(std::shared_ptr<const Review> review);

Q_SIGNALS:
    /// The user has activated a product without suggestions.
    void seedSelected(goeswith::ItemIndex item);

private:
    void showOverview(const ReviewOverview& overview);

    OverviewController controller_;
    QLabel* summaryLabel_;
    CardView* uncoveredView_;
    CardView* overexposedView_;
};

} // namespace goeswith
