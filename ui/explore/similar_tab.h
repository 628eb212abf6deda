#pragma once

#include "ui/explore/similar_items_controller.h"

#include <QWidget>

namespace goeswith {

/// Shows the nearest neighbors of Explore's seed under a selectable item-to-item model.
class SimilarTab : public QWidget {
    Q_OBJECT

public:
    explicit SimilarTab(Session& session);

    void setRequest(const RecommendRequest& request) { controller_.setRequest(request); }

private:
    SimilarItemsController controller_;
};

} // namespace goeswith
