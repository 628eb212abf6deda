#pragma once

#include "app/services/review/review.h"
#include "ui/common/view_controller.h"

namespace goeswith {

/// Loads the `Review` of the published run, trains that run, and approves suggestions in bulk.
class ReviewController : public ViewController {
    Q_OBJECT

public:
    enum class State {
        /// The catalog has nothing to learn from.
        NoTrainingData,
        /// There is no published run yet.
        Untrained,
        Loading,
        Ready
    };

    explicit ReviewController(Session& session);

    /// Requires an open workspace.
    State getState() const;
    /// Null unless the state is `Ready`.
    const std::shared_ptr<const Review>& getReview() const { return review_; }
    /// The config that `train` queues: the published run's, unless there is none or it uses the fallback model.
    TrainingConfig getTrainingConfig() const;
    /// The number of products in the review's queue that have a decision. Requires `State::Ready`.
    int countReviewedItems() const;

    void fetchImages();
    /// Queues the download of remote images, if any, and then the training of `getTrainingConfig`.
    void train();
    /// For each product without a decision, approves the suggestions of at least `minProbability`, as one edit.
    void approveAll(float minProbability);

Q_SIGNALS:
    void reviewChanged();
    void stateChanged();
    void loadProgressChanged(const QString& progress);
    void approvalProgressChanged(const QString& progress);
    void approvalFinished();

private:
    void handleActivation() override { loadReview(); }
    void loadReview();

    std::shared_ptr<const Review> review_;
    /// The id of the run that is shown or being loaded for the current workspace context.
    std::optional<std::int64_t> runId_;
    TaskRunner loadRunner_;
    TaskRunner approvalRunner_;
};

} // namespace goeswith
