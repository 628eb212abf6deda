#include "ui/explore/map_controller.h"

#include "core/search/grid_layout.h"

namespace goeswith {
namespace {

MapLayout computeMapLayout(const LoadedModel& model, CategoryIndex category) {
    const Catalog& catalog = model.dataset.getCatalog();
    std::vector<ItemIndex> items = catalog.getAllItemIndices();
    std::erase_if(items,
                  [&](ItemIndex item) { return category != noCategory && catalog.getCategory(item) != category; });
    if (const std::size_t itemCount = items.size(); itemCount > MapController::maxItemCount) {
        for (std::size_t index = 0; index < MapController::maxItemCount; ++index) {
            items[index] = items[index * itemCount / MapController::maxItemCount];
        }
        items.resize(MapController::maxItemCount);
    }
    return {.items = items, .positions = computeGridLayout(model.recommender->getCandidateVectors(), items)};
}

} // namespace

MapController::MapController(Session& session)
    : ViewController(session), layoutRunner_(session.getErrors().getHandler()) {
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this,
            [this] { setModel(nullptr, noCategory); });
}

void MapController::setModel(std::shared_ptr<const LoadedModel> model, CategoryIndex targetCategory) {
    if (model != model_) {
        layoutRunner_.cancel();
        layoutCategory_.reset();
        layout_ = {};
        Q_EMIT layoutChanged();
    }
    model_ = std::move(model);
    targetCategory_ = targetCategory;
    updateLayout();
}

void MapController::setScope(Scope scope) {
    scope_ = scope;
    updateLayout();
}

void MapController::updateLayout() {
    if (!model_ || !isActive()) {
        return;
    }
    const CategoryIndex category = scope_ == Scope::WholeCatalog ? noCategory : targetCategory_;
    if (scope_ == Scope::CategoryLinks) {
        layoutRunner_.cancel();
        layoutCategory_.reset();
        Q_EMIT stateChanged(State::CategoryLinks);
    } else if (model_->recommender->getCandidateVectors().empty()) {
        Q_EMIT stateChanged(State::NoVectors);
    } else if (std::exchange(layoutCategory_, category) != category) {
        Q_EMIT stateChanged(State::Computing);
        layoutRunner_.start([model = model_, category] { return computeMapLayout(*model, category); },
                            [this](const MapLayout& layout) {
                                layout_ = layout;
                                Q_EMIT layoutChanged();
                                Q_EMIT stateChanged(State::Ready);
                            });
    }
}

} // namespace goeswith
