#include "ui/explore/set_controller.h"

namespace goeswith {

SetController::SetController(Session& session)
    : ViewController(session), fillRunner_(session.getErrors().getHandler()) {
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this,
            [this] { setSeed(nullptr, noItem); });
}

double SetController::computeTotalPrice() const {
    double total = getCatalog()[seedItem_].price.value_or(0);
    for (const Slot& slot : slots_) {
        if (slot.item != noItem) {
            total += getCatalog()[slot.item].price.value_or(0);
        }
    }
    return total;
}

void SetController::setSeed(std::shared_ptr<const LoadedModel> model, ItemIndex seedItem) {
    model_ = std::move(model);
    if (std::exchange(seedItem_, seedItem) != seedItem || !model_) {
        slots_.clear();
        excludedItems_.clear();
    }
    isFilled_ = false;
    fillSlots();
}

void SetController::setBudget(double budget) {
    budget_ = budget;
    fillSlots();
}

void SetController::toggleLock(ItemIndex item) {
    if (const auto slot = std::ranges::find(slots_, item, &Slot::item); slot != slots_.end()) {
        slot->isLocked = !slot->isLocked;
        Q_EMIT setChanged();
    }
}

void SetController::replaceItem(ItemIndex item) {
    if (const auto slot = std::ranges::find(slots_, item, &Slot::item); slot != slots_.end()) {
        excludedItems_.push_back(item);
        slot->isLocked = false;
        fillSlots(slot->category);
    }
}

void SetController::addItem(ItemIndex item) {
    const CategoryIndex category = getCatalog().getCategory(item);
    std::erase_if(slots_, [&](const Slot& slot) { return !slot.isLocked || slot.category == category; });
    if (item != seedItem_ && category != noCategory) {
        slots_.push_back({.category = category, .item = item, .isLocked = true});
    }
    fillSlots();
}

void SetController::handleActivation() {
    if (!isFilled_) {
        fillSlots();
    }
}

void SetController::fillSlots(std::optional<CategoryIndex> onlyCategory) {
    fillRunner_.cancel();
    if (!model_ || seedItem_ == noItem) {
        Q_EMIT setChanged();
        return;
    }
    if (!isActive()) {
        return;
    }
    SetCompletionRequest request{.fixedItems = {seedItem_}, .budget = budget_, .excludedItems = excludedItems_};
    std::vector<Slot> newSlots = slots_;
    for (const Slot& slot : newSlots) {
        if (onlyCategory ? slot.category == *onlyCategory : !slot.isLocked) {
            request.slots.push_back(slot.category);
        } else if (slot.item != noItem) {
            request.fixedItems.push_back(slot.item);
        }
    }
    if (!onlyCategory && request.slots.empty() && newSlots.size() < defaultSlotCount) {
        request.slots = selectSlotCategories(getCatalog(), model_->labelStatistics->categoryGraph, request.fixedItems,
                                             defaultSlotCount - newSlots.size());
        for (const CategoryIndex category : request.slots) {
            newSlots.push_back({.category = category});
        }
    }
    fillRunner_.start([context = getContext(), model = model_,
                       request] { return recommendSet(*model, *context->getRules(), request); },
                      [this, newSlots, request](const std::vector<ItemIndex>& items) {
                          slots_ = newSlots;
                          for (std::size_t index = 0; index < items.size(); ++index) {
                              std::ranges::find(slots_, request.slots[index], &Slot::category)->item = items[index];
                          }
                          isFilled_ = true;
                          Q_EMIT setChanged();
                      });
}

} // namespace goeswith
