#pragma once

#include "app/services/recommendation/explore.h"
#include "ui/common/view_controller.h"

namespace goeswith {

/// Requests the nearest neighbors of Explore's seed from an item-to-item model.
class SimilarItemsController : public ViewController {
    Q_OBJECT

public:
    explicit SimilarItemsController(Session& session);

    /// `run` may be null.
    void setRun(const Run* run);
    void setRequest(const RecommendRequest& request);

Q_SIGNALS:
    void responseChanged(const goeswith::RecommendResponse& response);

private:
    void handleActivation() override { requestSimilarItems(); }
    void requestSimilarItems();

    std::optional<Run> run_;
    RecommendRequest request_;
    TaskRunner requestRunner_;
};

} // namespace goeswith
