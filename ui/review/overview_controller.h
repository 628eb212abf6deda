#pragma once

#include "app/services/review/review.h"
#include "ui/common/view_controller.h"

namespace goeswith {

/// Computes the `ReviewOverview` while it is active, and again whenever the rules change.
class OverviewController : public ViewController {
    Q_OBJECT

public:
    explicit OverviewController(Session& session);

    const std::shared_ptr<const Review>& getReview() const { return review_; }
    /// `review` may be null.
    void setReview(std::shared_ptr<const Review> review);

Q_SIGNALS:
    void progressChanged(const QString& progress);
    void overviewComputed(const goeswith::ReviewOverview& overview);

private:
    void handleActivation() override { updateOverview(); }
    void handleDeactivation() override { overviewRunner_.cancel(); }
    void updateOverview();

    std::shared_ptr<const Review> review_;
    /// The rules that the last overview was computed with.
    std::shared_ptr<const RuleSet> overviewRules_;
    TaskRunner overviewRunner_;
};

} // namespace goeswith
