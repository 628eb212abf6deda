#include "ui/explore/similar_items_controller.h"

namespace goeswith {

SimilarItemsController::SimilarItemsController(Session& session)
    : ViewController(session), requestRunner_(session.getErrors().getHandler()) {
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, [this] {
        requestRunner_.cancel();
        run_.reset();
        request_ = {};
        Q_EMIT responseChanged({});
    });
}

void SimilarItemsController::setRun(const Run* run) {
    run_ = run != nullptr ? std::optional(*run) : std::nullopt;
    requestSimilarItems();
}

void SimilarItemsController::setRequest(const RecommendRequest& request) {
    request_ = request;
    requestSimilarItems();
}

void SimilarItemsController::requestSimilarItems() {
    if (!isActive() || !run_ || (request_.seedItem == noItem && request_.imagePath.empty())) {
        return;
    }
    requestRunner_.start([context = getContext(), imageSearch = getSession().getWorkspace().getImageSearch(),
                          run = *run_,
                          request = request_] { return findSimilarItems(*context, *imageSearch, run, request); },
                         [this](const RecommendResponse& response) { Q_EMIT responseChanged(response); });
}

} // namespace goeswith
