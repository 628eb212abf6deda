#include "ui/review/review_queue_controller.h"

#include "app/services/review/rule_edits.h"

namespace goeswith {

ReviewQueueController::ReviewQueueController(Session& session)
    : ViewController(session), loadRunner_([this](const QString& message) {
          discardPendingActions();
          getSession().getErrors().report(message);
      }) {
    connect(&session.getEdits(), &EditController::edited, this, [this] {
        if (review_ && review_->getContext() == getContext()) {
            loadEntries();
        }
    });
}

void ReviewQueueController::setReview(std::shared_ptr<const Review> review) {
    loadRunner_.cancel();
    discardPendingActions();
    entries_.clear();
    review_ = review && !review->getQueue().empty() ? std::move(review) : nullptr;
    Q_EMIT reviewChanged();
    if (!review_) {
        return;
    }
    const std::vector<ItemIndex>& queue = review_->getQueue();
    auto start = std::ranges::find(queue, review_->getContext()->getCatalog().findItem(seedId_).value_or(noItem));
    if (start == queue.end()) {
        const auto rules = review_->getContext()->getRules();
        start = std::ranges::find_if(queue, [&](ItemIndex item) { return !isReviewed(*rules, item); });
    }
    moveToPosition(start - queue.begin());
}

void ReviewQueueController::selectSeed(ItemIndex seedItem) {
    if (review_) {
        moveToPosition(std::ranges::find(review_->getQueue(), seedItem) - review_->getQueue().begin());
    }
}

void ReviewQueueController::setCurrentIndex(int index) {
    currentIndex_ = index;
    nextIndex_ = index;
}

void ReviewQueueController::runWhenLoaded(const std::function<void()>& action) {
    if (isLoading_) {
        pendingActions_.push_back(action);
    } else if (review_) {
        action();
    }
}

void ReviewQueueController::applyAction(RuleAction action) {
    if (currentIndex_ >= std::ssize(entries_)) {
        return;
    }
    if (action == RuleAction::Approve || action == RuleAction::Pin) {
        nextIndex_ = currentIndex_ + 1;
    }
    const ItemIndex seedItem = action == RuleAction::Hide ? noItem : getSeedItem();
    getSession().getEdits().submitRules(
        {makeItemRule(review_->getContext()->getCatalog(), seedItem, entries_[currentIndex_].item, action)});
}

void ReviewQueueController::approveRemaining() {
    std::vector<Rule> rules;
    for (const Review::Entry& entry : entries_) {
        if (entry.action != RuleAction::Pin && entry.action != RuleAction::Approve) {
            rules.push_back(
                makeItemRule(review_->getContext()->getCatalog(), getSeedItem(), entry.item, RuleAction::Approve));
        }
    }
    if (rules.empty() || getSession().getEdits().submitRules(rules)) {
        selectNextSeed();
    }
}

void ReviewQueueController::pinItem(ItemIndex item) {
    getSession().getEdits().submitRules(
        {makeItemRule(review_->getContext()->getCatalog(), getSeedItem(), item, RuleAction::Pin)});
}

void ReviewQueueController::moveToPosition(std::size_t position) {
    position_ = std::min(position, review_->getQueue().size() - 1);
    seedId_ = review_->getContext()->getCatalog()[getSeedItem()].id;
    nextIndex_.reset();
    Q_EMIT seedChanged();
    loadEntries();
}

void ReviewQueueController::loadEntries() {
    isLoading_ = true;
    Q_EMIT loadStarted();
    loadRunner_.start([review = review_, seedItem = getSeedItem()] { return review->getEntries(seedItem); },
                      [this](const std::vector<Review::Entry>& entries) {
                          setEntries(entries);
                          isLoading_ = false;
                          // An action that starts another load leaves the remaining actions for that load.
                          while (!isLoading_ && !pendingActions_.empty()) {
                              const auto action = pendingActions_.front();
                              pendingActions_.pop_front();
                              action();
                          }
                      });
}

void ReviewQueueController::setEntries(std::vector<Review::Entry> entries) {
    if (nextIndex_) {
        // Each remaining entry keeps its index, and a new entry gets the index of a removed one.
        for (std::size_t index = 0; index < std::min(entries.size(), entries_.size()); ++index) {
            if (const auto same = std::ranges::find(entries, entries_[index].item, &Review::Entry::item);
                same != entries.end()) {
                std::iter_swap(entries.begin() + index, same);
            }
        }
    }
    entries_ = std::move(entries);
    setCurrentIndex(std::clamp(nextIndex_.value_or(0), 0, std::max(0, static_cast<int>(entries_.size()) - 1)));
    Q_EMIT entriesChanged();
}

void ReviewQueueController::discardPendingActions() {
    isLoading_ = false;
    pendingActions_.clear();
}

} // namespace goeswith
