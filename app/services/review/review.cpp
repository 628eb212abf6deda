#include "app/services/review/review.h"

#include "app/services/review/rule_edits.h"
#include "app/workspace/link_provider.h"
#include "core/util/parallel.h"
#include "database/stores/catalog_store.h"

#include <atomic>
#include <ranges>

namespace goeswith {

Review::Review(std::shared_ptr<const WorkspaceContext> context, const Run& run, const ProgressCallbacks& callbacks)
    : context_(std::move(context)), model_(context_->getModelCache().loadModel(run, callbacks)),
      planner_(context_, "csv", model_, callbacks) {
    if (model_->links) {
        // Every explanation needs the scorer, so it is built here and not on the first request.
        callbacks.onProgress("Reading the orders", 0);
        model_->links->getScorer();
    }
    queue_ = buildQueue();
}

std::vector<ItemIndex> Review::buildQueue() const {
    const Catalog& catalog = context_->getCatalog();
    const PurchaseIndex& purchases = context_->getData().getPurchases();
    Workspace workspace(context_->getDirectory());
    // Keys increase with import time, and merged items have several keys.
    const std::vector<ItemIndex> itemsByKey = loadIndexByKey(workspace, catalog);
    std::vector<bool> isQueued(catalog.size());
    std::vector<ItemIndex> unsoldItems;
    std::vector<ItemIndex> soldItems;
    for (const ItemIndex item : std::views::reverse(itemsByKey)) {
        if (item != noItem && !isQueued[item] && catalog[item].status == ItemStatus::Offered &&
            planner_.getListings()[item].presence != Presence::Deleted) {
            isQueued[item] = true;
            (purchases.getSalesCount(item) > 0 ? soldItems : unsoldItems).push_back(item);
        }
    }
    std::ranges::stable_sort(soldItems, std::greater{}, [&](ItemIndex item) { return purchases.getSalesCount(item); });
    std::vector<ItemIndex> queue;
    for (std::size_t index = 0; index < std::max(unsoldItems.size(), soldItems.size()); ++index) {
        if (index < unsoldItems.size()) {
            queue.push_back(unsoldItems[index]);
        }
        if (index < soldItems.size()) {
            queue.push_back(soldItems[index]);
        }
    }
    return queue;
}

std::vector<Review::Entry> Review::listEntries(ItemIndex seedItem, const std::shared_ptr<const RuleSet>& rules) const {
    const Catalog& catalog = context_->getCatalog();
    const CandidateFilter filter(catalog, *rules, catalog[seedItem], seedItem);
    const LinkChange change = planner_.planProduct(seedItem, rules);
    std::vector<Entry> entries;
    for (const Link& link : change.after) {
        if (link.item != noItem) {
            entries.push_back({.item = link.item,
                               .action = filter.getAction(link.item),
                               .isHandPicked = link.origin == LinkOrigin::HandPicked,
                               .isLive = containsLink(change.before, link)});
        }
    }
    return entries;
}

std::vector<Review::Entry> Review::getEntries(ItemIndex seedItem) const {
    std::vector<Entry> entries = listEntries(seedItem, context_->getRules());
    const auto items = entries | std::views::transform(&Entry::item) | std::ranges::to<std::vector>();
    std::vector<Explanation> explanations = explainPublishedList(*model_, {.item = seedItem}, items);
    for (const auto& [entry, explanation] : std::views::zip(entries, explanations)) {
        entry.explanation = std::move(explanation);
    }
    return entries;
}

ItemRankExplanation Review::explainAbsence(ItemIndex seedItem, ItemIndex item) const {
    using Kind = LinkStatus::Kind;
    const auto rules = context_->getRules();
    if (std::ranges::contains(listEntries(seedItem, rules), item, &Entry::item)) {
        return LinkStatus{.kind = Kind::Listed};
    }
    const Item& product = context_->getCatalog()[item];
    if (product.status == ItemStatus::Offered && planner_.getAvailability(item) != Availability::Available) {
        if (product.isSoldOut()) {
            return LinkStatus{.kind = Kind::SoldOut};
        }
        return LinkStatus{.kind = product.price == 0 ? Kind::Free : Kind::NotImported};
    }
    if (std::ranges::contains(planner_.getListings()[seedItem].links.deleted, item, &DeletedLink::item)) {
        return LinkStatus{.kind = Kind::Deleted};
    }
    return explainOmission(*model_, {.item = seedItem}, rules, item, {.count = 0});
}

void Review::forEachInQueue(const ProgressCallbacks& callbacks, const std::function<void(ItemIndex)>& task) const {
    std::atomic<std::size_t> completedCount = 0;
    std::mutex progressMutex;
    parallelFor(queue_.size(), [&](std::size_t index) {
        task(queue_[index]);
        if (++completedCount % 64 == 0) {
            const std::scoped_lock lock(progressMutex);
            callbacks.onProgress("Ranking every product", static_cast<double>(completedCount) / queue_.size());
        }
    });
}

std::vector<std::vector<ItemIndex>> Review::buildAllLists(const ProgressCallbacks& callbacks) const {
    const auto rules = context_->getRules();
    if (model_->links) {
        // Built before the parallel loop, so that building it can use all cores.
        model_->links->getListBuilder(rules, callbacks);
    }
    std::vector<std::vector<ItemIndex>> lists(context_->getCatalog().size());
    forEachInQueue(callbacks, [&](ItemIndex seedItem) {
        std::ranges::transform(listEntries(seedItem, rules), std::back_inserter(lists[seedItem]), &Entry::item);
    });
    return lists;
}

std::vector<Rule> Review::findBulkApprovals(float minProbability, const ProgressCallbacks& callbacks) const {
    const Catalog& catalog = context_->getCatalog();
    const auto rules = context_->getRules();
    const auto builder = model_->links ? model_->links->getListBuilder(rules, callbacks) : nullptr;
    const PurchaseIndex& purchases = context_->getData().getPurchases();
    const auto getProbability = [&](ItemIndex seedItem, ItemIndex item) {
        if (builder) {
            return builder->getProbability(seedItem, item);
        }
        return static_cast<float>(purchases.countCoPurchases(seedItem, item)) /
               static_cast<float>(purchases.getSalesCount(seedItem) + 1);
    };
    std::vector<std::vector<Rule>> approvalsBySeed(catalog.size());
    forEachInQueue(callbacks, [&](ItemIndex seedItem) {
        if (isReviewed(*rules, seedItem)) {
            return;
        }
        for (const Entry& entry : listEntries(seedItem, rules)) {
            if (entry.isOpen() && getProbability(seedItem, entry.item) >= minProbability) {
                approvalsBySeed[seedItem].push_back(makeItemRule(catalog, seedItem, entry.item, RuleAction::Approve));
            }
        }
    });
    return approvalsBySeed | std::views::join | std::ranges::to<std::vector>();
}

bool isReviewed(const RuleSet& rules, ItemIndex seedItem) {
    return !rules.getRulesFrom(RuleScope::Pair, seedItem).empty();
}

ReviewOverview computeOverview(const Review& review, const ProgressCallbacks& callbacks) {
    const Catalog& catalog = review.getContext()->getCatalog();
    const auto lists = review.buildAllLists(callbacks);
    ReviewOverview overview;
    std::vector<int> listCounts(catalog.size());
    std::map<CategoryIndex, double> meanListCounts;
    for (const ItemIndex seedItem : review.getQueue()) {
        if (lists[seedItem].empty()) {
            overview.itemsWithoutSuggestions.push_back(seedItem);
        }
        for (const ItemIndex item : lists[seedItem]) {
            if (listCounts[item]++ == 0) {
                ++overview.suggestedItemCount;
            }
            const CategoryIndex category = catalog.getCategory(item);
            meanListCounts[category] +=
                1.0 / (category == noCategory ? catalog.size() : catalog.getCategoryItems(category).size());
        }
    }
    // The two lower bounds prevent reports on items that are in few lists.
    const double minThreshold = std::max(10.0, review.getQueue().size() / 100.0);
    for (ItemIndex item = 0; item < catalog.size(); ++item) {
        if (listCounts[item] > std::max(5 * meanListCounts[catalog.getCategory(item)], minThreshold)) {
            overview.overexposedItems.push_back({.item = item, .listCount = listCounts[item]});
        }
    }
    std::ranges::stable_sort(overview.overexposedItems, std::greater{}, &ReviewOverview::Exposure::listCount);
    return overview;
}

} // namespace goeswith
