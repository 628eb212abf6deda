#include "ui/catalog/outfits_controller.h"

namespace goeswith {

OutfitsController::OutfitsController(Session& session) : ViewController(session) {
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, [this] {
        setDraft({});
        readOutfits();
    });
}

void OutfitsController::setDraft(Outfit draft) {
    draft_ = std::move(draft);
    Q_EMIT draftChanged();
}

void OutfitsController::toggleItem(ItemIndex item) {
    if (std::erase(draft_.items, item) == 0) {
        draft_.items.push_back(item);
    }
    Q_EMIT draftChanged();
}

void OutfitsController::addItem(ItemIndex item) {
    if (!std::ranges::contains(draft_.items, item)) {
        toggleItem(item);
    }
}

void OutfitsController::readOutfits() {
    outfits_.clear();
    if (getContext() && isActive()) {
        getSession().getErrors().tryRun([this] { outfits_ = listOutfits(getContext()->getData()); });
    }
    Q_EMIT outfitsChanged();
}

void OutfitsController::storeOutfit(const Outfit& outfit) {
    getSession().getEdits().submitEdit(
        [&](const WorkspaceContext& context) { return makeOutfitEdit(context.getData(), outfit); });
}

} // namespace goeswith
