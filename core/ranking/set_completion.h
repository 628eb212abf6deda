#pragma once

#include "core/ranking/ranker.h"

namespace goeswith {

/// A request to complete a set, such as an outfit, with one item from each of several categories.
struct SetCompletionRequest {
    /// The seed items and the locked items. They are part of the set, and count against `budget`.
    std::vector<ItemIndex> fixedItems;
    /// The categories to fill, in descending order of priority.
    std::vector<CategoryIndex> slots;
    /// The maximum total price of the set; 0 for no limit.
    double budget = 0;
    /// Items that must not be selected, such as those that the user has replaced.
    std::vector<ItemIndex> excludedItems;
};

/// Greedily selects at most `count` categories that complement the categories of `fixedItems` and each other.
std::vector<CategoryIndex> selectSlotCategories(const Catalog& catalog, const CategoryGraph& categoryGraph,
                                                std::span<const ItemIndex> fixedItems, std::size_t count);

/// Returns one item for each of `request.slots`, or `noItem` if no allowed item fits the budget.
/// `createRanker(item)` must return a ranker with `item` as its seed.
std::vector<ItemIndex> completeSet(const Catalog& catalog, const SetCompletionRequest& request,
                                   const std::function<Ranker(ItemIndex)>& createRanker);

} // namespace goeswith
