#pragma once

#include "ui/explore/map_controller.h"
#include "ui/explore/map_view.h"

class QLabel;

namespace goeswith {

class CategoryLinkMatrix;

/// Shows the map of the target category or of the whole catalog, or the label counts between categories.
class MapTab : public QWidget {
    Q_OBJECT

public:
    explicit MapTab(Session& session);

    /// The map uses the item vectors of `model`, which may be null.
    void setResults(std::shared_ptr<const LoadedModel> model, CategoryIndex targetCategory,
                    std::vector<MapView::Marker> markers);

private:
    void showState(MapController::State state);

    MapController controller_;
    QLabel* legendLabel_;
    MapView* mapView_;
    CategoryLinkMatrix* linkMatrix_;
};

} // namespace goeswith
