#pragma once

#include "app/services/review/outfits.h"
#include "ui/common/view_controller.h"

namespace goeswith {

/// Edits manually built outfits, which are the training labels of a shop without orders.
class OutfitsController : public ViewController {
    Q_OBJECT

public:
    explicit OutfitsController(Session& session);

    /// The outfit that is being edited.
    const Outfit& getDraft() const { return draft_; }
    /// The stored outfits, newest first. They are read only while the controller is active.
    const std::vector<Outfit>& getOutfits() const { return outfits_; }

    void setDraft(Outfit draft);
    /// Adds `item` to the draft, or removes it if it is there.
    void toggleItem(ItemIndex item);
    /// Adds `item` to the draft unless it is there.
    void addItem(ItemIndex item);
    void saveDraft() { storeOutfit(draft_); }
    /// Deletes the stored outfit that the draft was loaded from.
    void removeOutfit() { storeOutfit({.id = draft_.id}); }

Q_SIGNALS:
    void draftChanged();
    void outfitsChanged();

private:
    void handleActivation() override { readOutfits(); }
    void readOutfits();
    void storeOutfit(const Outfit& outfit);

    Outfit draft_;
    std::vector<Outfit> outfits_;
};

} // namespace goeswith
