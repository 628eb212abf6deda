#include "core/ranking/set_completion.h"

#include "core/math/top_k.h"

#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

namespace goeswith {
namespace {

constexpr double budgetTolerance = 1e-9;

/// Coordinate ascent: repeatedly selects the best item for one slot, given the items in all other slots.
class SetCompleter {
public:
    SetCompleter(const Catalog& catalog, const SetCompletionRequest& request,
                 const std::function<Ranker(ItemIndex)>& createRanker)
        : catalog_(catalog), request_(request), createRanker_(createRanker),
          selectedItems_(request.slots.size(), noItem), reservedBudgets_(request.slots.size()) {}

    std::vector<ItemIndex> selectItems() {
        // Each slot reserves the price of its cheapest candidate, so that earlier slots cannot exhaust the budget.
        for (std::size_t slot = 0; slot < selectedItems_.size(); ++slot) {
            double minPrice = INFINITY;
            for (const ItemIndex item : scoreSlotCandidates(slot, request_.fixedItems).items) {
                minPrice = std::min(minPrice, getPrice(item));
            }
            reservedBudgets_[slot] = minPrice <= getAvailableBudget(slot) ? minPrice : 0;
        }
        // Each pass lets a slot use a larger fraction of the unreserved budget, which spreads it over the slots.
        for (const double fraction : {0.4, 0.7, 1.0, 1.0}) {
            for (std::size_t slot = 0; slot < selectedItems_.size(); ++slot) {
                selectSlotItem(slot,
                               reservedBudgets_[slot] + fraction * (getAvailableBudget(slot) - reservedBudgets_[slot]));
            }
        }
        return selectedItems_;
    }

private:
    using Affinities = std::unordered_map<ItemIndex, float>;

    struct SlotCandidates {
        std::vector<ItemIndex> items;
        std::vector<float> scores;
    };

    /// Without a budget, every price is 0. With one, an unknown price is infinite.
    double getPrice(ItemIndex item) const { return request_.budget > 0 ? catalog_[item].price.value_or(INFINITY) : 0; }

    /// The budget, minus the prices of the fixed items and the reservations of the slots other than `slot`.
    double getAvailableBudget(std::size_t slot) const {
        double remaining = request_.budget + budgetTolerance + reservedBudgets_[slot];
        for (const ItemIndex item : request_.fixedItems) {
            remaining -= request_.budget > 0 ? catalog_[item].price.value_or(0) : 0;
        }
        return remaining - std::accumulate(reservedBudgets_.begin(), reservedBudgets_.end(), 0.0);
    }

    /// -log(1 + rank) of each item of `target` that is allowed for the seed `member`. Ranks are used because the scores
    /// for different seeds are not comparable.
    const Affinities& getAffinities(ItemIndex member, CategoryIndex target) {
        const auto [entry, isNew] = affinityCache_.try_emplace({member, target});
        if (isNew) {
            const Ranker ranker = createRanker_(member);
            const auto items = catalog_.getCategoryItems(target);
            for (const ItemIndex item : items) {
                if (ranker.getFilter().isAllowed(item)) {
                    entry->second[item] = -std::log(2.0F + items.size());
                }
            }
            constexpr std::size_t maxRankedCount = 500;
            for (float rank = 1; const ScoredItem& scored : ranker.rankInCategory(target, {.count = maxRankedCount})) {
                entry->second[scored.item] = -std::log(++rank);
            }
        }
        return entry->second;
    }

    /// The items for `slot` that are allowed for all `members`, scored by their weighted sum of affinities.
    SlotCandidates scoreSlotCandidates(std::size_t slot, std::span<const ItemIndex> members) {
        const auto items = catalog_.getCategoryItems(request_.slots[slot]);
        std::vector<float> sums(items.size());
        for (const ItemIndex member : members) {
            const Affinities& affinities = getAffinities(member, request_.slots[slot]);
            const float weight = std::ranges::contains(request_.fixedItems, member) ? 1 : 0.5F;
            for (std::size_t index = 0; index < items.size(); ++index) {
                const auto found = affinities.find(items[index]);
                sums[index] += found == affinities.end() ? NAN : weight * found->second;
            }
        }
        SlotCandidates candidates;
        for (std::size_t index = 0; index < items.size(); ++index) {
            if (!std::isnan(sums[index]) && !std::ranges::contains(request_.excludedItems, items[index])) {
                candidates.items.push_back(items[index]);
                candidates.scores.push_back(sums[index]);
            }
        }
        return candidates;
    }

    /// Whether a pair rule with the seed `item` hides or rejects any of `members`.
    bool excludesAnyMember(ItemIndex item, std::span<const ItemIndex> members) const {
        const Ranker ranker = createRanker_(item);
        return std::ranges::any_of(members, [&](ItemIndex member) {
            const ExclusionReason reason = ranker.getFilter().getExclusionReason(member);
            return reason == ExclusionReason::PairHidden || reason == ExclusionReason::Rejected;
        });
    }

    void selectSlotItem(std::size_t slot, double maxPrice) {
        selectedItems_[slot] = noItem;
        std::vector<ItemIndex> members = request_.fixedItems;
        std::ranges::remove_copy(selectedItems_, std::back_inserter(members), noItem);
        const SlotCandidates candidates = scoreSlotCandidates(slot, members);
        for (const int index : findTopKIndices(candidates.scores, SIZE_MAX)) {
            const ItemIndex item = candidates.items[index];
            if (getPrice(item) <= maxPrice + budgetTolerance && !excludesAnyMember(item, members)) {
                selectedItems_[slot] = item;
                reservedBudgets_[slot] = getPrice(item);
                return;
            }
        }
    }

    const Catalog& catalog_;
    const SetCompletionRequest& request_;
    const std::function<Ranker(ItemIndex)>& createRanker_;
    std::vector<ItemIndex> selectedItems_;
    std::vector<double> reservedBudgets_;
    std::map<std::pair<ItemIndex, CategoryIndex>, Affinities> affinityCache_;
};

} // namespace

std::vector<CategoryIndex> selectSlotCategories(const Catalog& catalog, const CategoryGraph& categoryGraph,
                                                std::span<const ItemIndex> fixedItems, std::size_t count) {
    // A category's compatibility is its minimum relative label count over all members. For example, jeans are not added
    // to a set that has trousers.
    std::vector<float> compatibilities(catalog.getCategoryCount(), 1);
    const auto addMember = [&](CategoryIndex member) {
        const auto edges = categoryGraph.getEdges(member);
        std::vector<float> relativeCounts(compatibilities.size());
        for (const CategoryGraph::Edge& edge : edges) {
            relativeCounts[edge.target] = static_cast<float>(edge.labelCount) / edges.front().labelCount;
        }
        std::ranges::transform(compatibilities, relativeCounts, compatibilities.begin(), std::ranges::min);
    };
    for (const ItemIndex item : fixedItems) {
        addMember(catalog.getCategory(item));
    }
    constexpr float minCompatibility = 0.08F;
    std::vector<CategoryIndex> slots;
    while (slots.size() < count && !compatibilities.empty() && std::ranges::max(compatibilities) >= minCompatibility) {
        addMember(slots.emplace_back(findTopKIndices(compatibilities, 1).front()));
    }
    return slots;
}

std::vector<ItemIndex> completeSet(const Catalog& catalog, const SetCompletionRequest& request,
                                   const std::function<Ranker(ItemIndex)>& createRanker) {
    return SetCompleter(catalog, request, createRanker).selectItems();
}

} // namespace goeswith
