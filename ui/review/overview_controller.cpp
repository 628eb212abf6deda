#include "ui/review/overview_controller.h"

namespace goeswith {

OverviewController::OverviewController(Session& session)
    : ViewController(session), overviewRunner_(session.getErrors().getHandler()) {
    connect(&session.getEdits(), &EditController::edited, this, &OverviewController::updateOverview);
}

void OverviewController::setReview(std::shared_ptr<const Review> review) {
    overviewRunner_.cancel();
    review_ = std::move(review);
    overviewRules_ = nullptr;
    updateOverview();
}

void OverviewController::updateOverview() {
    if (!review_ || !isActive() || overviewRules_ == review_->getContext()->getRules()) {
        return;
    }
    Q_EMIT progressChanged(tr("Ranking every product…"));
    overviewRunner_.startWithProgress(
        [review = review_](const ProgressCallbacks& callbacks) { return computeOverview(*review, callbacks); },
        [this](const QString& progress) { Q_EMIT progressChanged(progress); },
        [this, rules = review_->getContext()->getRules()](const ReviewOverview& overview) {
            overviewRules_ = rules;
            Q_EMIT overviewComputed(overview);
        });
}

} // namespace goeswith
