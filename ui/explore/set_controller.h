#pragma once

#include "app/services/recommendation/explore.h"
#include "ui/common/view_controller.h"

namespace goeswith {

/// Completes a set around the seed: one item for each complementary category, within a budget.
class SetController : public ViewController {
    Q_OBJECT

public:
    struct Slot {
        CategoryIndex category = noCategory;
        /// `noItem` if the budget or the rules exclude every candidate.
        ItemIndex item = noItem;
        /// A locked slot keeps its item when the set is recomputed.
        bool isLocked = false;
    };

    explicit SetController(Session& session);

    bool hasModel() const { return model_ != nullptr; }
    ItemIndex getSeedItem() const { return seedItem_; }
    const std::vector<Slot>& getSlots() const { return slots_; }
    /// Includes the seed. An unknown price counts as 0.
    double computeTotalPrice() const;

    /// `model` may be null and `seedItem` may be `noItem`. A different seed starts a new set.
    void setSeed(std::shared_ptr<const LoadedModel> model, ItemIndex seedItem);
    /// 0 means no limit.
    void setBudget(double budget);
    /// Locks or unlocks the slot that holds `item`, if any.
    void toggleLock(ItemIndex item);
    /// Excludes `item` from this set and refills only its slot.
    void replaceItem(ItemIndex item);
    /// Adds `item` as a locked slot, and recomputes the unlocked ones.
    void addItem(ItemIndex item);

Q_SIGNALS:
    void setChanged();

private:
    void handleActivation() override;
    /// Refills the slot of `onlyCategory`, or else every unlocked slot.
    void fillSlots(std::optional<CategoryIndex> onlyCategory = std::nullopt);

    std::shared_ptr<const LoadedModel> model_;
    ItemIndex seedItem_ = noItem;
    double budget_ = 0;
    std::vector<Slot> slots_;
    std::vector<ItemIndex> excludedItems_;
    bool isFilled_ = false;
    TaskRunner fillRunner_;
};

} // namespace goeswith
