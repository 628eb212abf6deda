#pragma once

#include "ui/common/view_controller.h"

namespace goeswith {

/// Items with coordinates on a plane.
struct MapLayout {
    /// Ascending.
    std::vector<ItemIndex> items;
    /// Shape `items.size()` x 2. Adjacent items are about one unit apart.
    Matrix positions;
};

/// Computes the 2-D layout of a model's item vectors for Explore's map.
class MapController : public ViewController {
    Q_OBJECT

public:
    enum class Scope { TargetCategory, WholeCatalog, CategoryLinks };
    enum class State { CategoryLinks, NoVectors, Computing, Ready };

    /// A larger scope is reduced to an evenly spaced sample of this size.
    static constexpr std::size_t maxItemCount = 25'000;

    explicit MapController(Session& session);

    /// Not null when `stateChanged` is emitted.
    const std::shared_ptr<const LoadedModel>& getModel() const { return model_; }
    const MapLayout& getLayout() const { return layout_; }

    /// `model` may be null. The layout is computed once the controller is active.
    void setModel(std::shared_ptr<const LoadedModel> model, CategoryIndex targetCategory);
    void setScope(Scope scope);

Q_SIGNALS:
    void layoutChanged();
    void stateChanged(goeswith::MapController::State state);

private:
    void handleActivation() override { updateLayout(); }
    void updateLayout();

    std::shared_ptr<const LoadedModel> model_;
    CategoryIndex targetCategory_ = noCategory;
    Scope scope_ = Scope::TargetCategory;
    /// The category whose layout is shown or being computed; `noCategory` for the whole catalog.
    std::optional<CategoryIndex> layoutCategory_;
    MapLayout layout_;
    TaskRunner layoutRunner_;
};

} // namespace goeswith
