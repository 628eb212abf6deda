#pragma once

#include "app/services/publishing/link_planner.h"
#include "app/services/recommendation/link_lists.h"

namespace goeswith {

/// The review queue and the published lists of one run. The queue is fixed at construction; the lists follow the
/// current rules. Thread-safe.
class Review {
public:
    /// One link of a published list.
    struct Entry {
        ItemIndex item = 0;
        RuleAction action = RuleAction::None;
        bool isHandPicked = false;
        /// Whether the latest import contained the link.
        bool isLive = false;
        Explanation explanation = {};

        /// Whether the link still needs a decision.
        bool isOpen() const { return !isHandPicked && action != RuleAction::Pin && action != RuleAction::Approve; }
    };

    Review(std::shared_ptr<const WorkspaceContext> context, const Run& run, const ProgressCallbacks& callbacks = {});

    const std::shared_ptr<const WorkspaceContext>& getContext() const { return context_; }
    const std::shared_ptr<const LoadedModel>& getLoadedModel() const { return model_; }
    /// The offered products, alternating between unsold ones, newest first, and sold ones, by descending sales.
    const std::vector<ItemIndex>& getQueue() const { return queue_; }

    /// Returns the list that an export with unreviewed suggestions would contain for `seedItem`.
    std::vector<Entry> getEntries(ItemIndex seedItem) const;
    /// Explains whether `item` is in that list and, if not, why.
    ItemRankExplanation explainAbsence(ItemIndex seedItem, ItemIndex item) const;
    /// Returns the linked items of each catalog item. The list is empty for an item that is not in the queue.
    std::vector<std::vector<ItemIndex>> buildAllLists(const ProgressCallbacks& callbacks) const;
    /// Returns an approval for each open suggestion with at least `minProbability`, for all unreviewed products. For a
    /// model without a link score, the probability is the fraction of the product's orders that contain the suggestion.
    std::vector<Rule> findBulkApprovals(float minProbability, const ProgressCallbacks& callbacks) const;

private:
    std::vector<ItemIndex> buildQueue() const;
    std::vector<Entry> listEntries(ItemIndex seedItem, const std::shared_ptr<const RuleSet>& rules) const;
    void forEachInQueue(const ProgressCallbacks& callbacks, const std::function<void(ItemIndex)>& task) const;

    std::shared_ptr<const WorkspaceContext> context_;
    std::shared_ptr<const LoadedModel> model_;
    LinkPlanner planner_;
    std::vector<ItemIndex> queue_;
};

/// Whether `rules` contain any pair rule for `seedItem`.
bool isReviewed(const RuleSet& rules, ItemIndex seedItem);

/// Coverage statistics of all published lists.
struct ReviewOverview {
    struct Exposure {
        ItemIndex item = 0;
        int listCount = 0;
    };

    std::vector<ItemIndex> itemsWithoutSuggestions;
    /// The items in more than five times as many lists as the mean of their category, by descending count.
    std::vector<Exposure> overexposedItems;
    /// The number of items that are in at least one list.
    std::size_t suggestedItemCount = 0;
};

ReviewOverview computeOverview(const Review& review, const ProgressCallbacks& callbacks);

} // namespace goeswith
