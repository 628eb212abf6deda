#pragma once

#include "app/services/review/review.h"
#include "ui/common/view_controller.h"

#include <deque>

namespace goeswith {

/// Steps through the products of a `Review`, loads each one's suggestions, and stores the user's decisions.
///
/// Except for `setReview`, `selectSeed` and `runWhenLoaded`, the functions require a review.
class ReviewQueueController : public ViewController {
    Q_OBJECT

public:
    explicit ReviewQueueController(Session& session);

    /// Null if there is none, or if its queue is empty.
    const std::shared_ptr<const Review>& getReview() const { return review_; }
    /// The index of the current product in `Review::getQueue`.
    std::size_t getPosition() const { return position_; }
    ItemIndex getSeedItem() const { return review_->getQueue()[position_]; }
    /// The current product's suggestions. An entry keeps its index while the user decides on the others.
    const std::vector<Review::Entry>& getEntries() const { return entries_; }
    /// The index of the entry that a decision applies to.
    int getCurrentIndex() const { return currentIndex_; }

    /// Stays at the current product if `review` has it, and otherwise starts at the first one without a decision.
    /// `review` may be null.
    void setReview(std::shared_ptr<const Review> review);
    void selectSeed(ItemIndex seedItem);
    void setCurrentIndex(int index);

    /// Calls `action` once the entries are loaded, so that a fast key press never applies to an outdated entry.
    /// Actions run in order, and are discarded if there is no review or loading fails.
    void runWhenLoaded(const std::function<void()>& action);
    void selectPreviousSeed() { moveToPosition(position_ - std::min<std::size_t>(position_, 1)); }
    void selectNextSeed() { moveToPosition(position_ + 1); }
    /// Applies `action` to the current entry: `Hide` for all products, any other action for this one.
    /// `Approve` and `Pin` advance to the next entry.
    void applyAction(RuleAction action);
    /// Approves the entries that are neither approved nor pinned, as one edit, and moves to the next product.
    void approveRemaining();
    void pinItem(ItemIndex item);

Q_SIGNALS:
    void reviewChanged();
    void seedChanged();
    /// The entries are being reloaded, because the product or the rules have changed.
    void loadStarted();
    void entriesChanged();

private:
    void moveToPosition(std::size_t position);
    void loadEntries();
    void setEntries(std::vector<Review::Entry> entries);
    void discardPendingActions();

    std::shared_ptr<const Review> review_;
    std::size_t position_ = 0;
    /// Identifies the current product across reloads, which renumber the items.
    std::string seedId_;
    std::vector<Review::Entry> entries_;
    int currentIndex_ = 0;
    /// `currentIndex_` after the next load; empty if `entries_` belong to another product.
    std::optional<int> nextIndex_;
    bool isLoading_ = false;
    std::deque<std::function<void()>> pendingActions_;
    TaskRunner loadRunner_;
};

} // namespace goeswith
