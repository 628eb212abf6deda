#include "core/evaluation/backtest.h"

#include "core/math/sparse_accumulator.h"
#include "core/util/parallel.h"

#include <set>

namespace goeswith {
namespace {

constexpr std::size_t backtestCutoff = 8;
constexpr std::size_t maxBacktestBasketSize = 30;
constexpr std::size_t minWarmOrderCount = 5;

} // namespace

Backtest::Backtest(const CatalogSnapshot& history, const SparseMatrix& laterBaskets, bool countsOwnCategory)
    : history_(history), countsOwnCategory_(countsOwnCategory),
      basketsByItem_(history.baskets.transpose(history.catalog.size())) {
    for (std::size_t basket = 0; basket < laterBaskets.getRowCount(); ++basket) {
        const auto items = laterBaskets[basket] | std::views::transform(&SparseEntry::column);
        if (items.size() > maxBacktestBasketSize) {
            continue;
        }
        for (const ItemIndex seedItem : items) {
            LinkQuery query{.basket = basket, .seedItem = seedItem};
            std::ranges::copy_if(items, std::back_inserter(query.relevantItems),
                                 [&](ItemIndex item) { return isRelevant(seedItem, item); });
            if (const std::size_t orderCount = basketsByItem_[seedItem].size(); orderCount > 0) {
                query.group = orderCount < minWarmOrderCount ? SeedGroup::Rare : SeedGroup::Warm;
            }
            if (!query.relevantItems.empty()) {
                ++queryCounts_[std::to_underlying(SeedGroup::All)];
                ++queryCounts_[std::to_underlying(query.group)];
                queries_.push_back(std::move(query));
            }
        }
    }
}

bool Backtest::isRelevant(ItemIndex seedItem, ItemIndex item) const {
    const CategoryIndex category = history_.catalog.getCategory(seedItem);
    return item != seedItem &&
           (countsOwnCategory_ || category == noCategory || history_.catalog.getCategory(item) != category);
}

LinkLists Backtest::listBestsellers() const {
    std::vector<ItemIndex> items = history_.catalog.getAllItemIndices();
    std::ranges::stable_sort(items, std::greater{}, [this](ItemIndex item) { return basketsByItem_[item].size(); });
    LinkLists lists(items.size());
    for (ItemIndex seedItem = 0; seedItem < std::ssize(lists); ++seedItem) {
        lists[seedItem].append_range(items |
                                     std::views::filter([&](ItemIndex item) { return isRelevant(seedItem, item); }) |
                                     std::views::take(backtestCutoff));
    }
    return lists;
}

LinkLists Backtest::listCoPurchases() const {
    LinkLists lists = listBestsellers();
    parallelFor(lists.size(), [&](std::size_t index) {
        const auto seedItem = static_cast<ItemIndex>(index);
        thread_local SparseAccumulator<int> counts;
        counts.reset(lists.size());
        for (const SparseEntry basket : basketsByItem_[seedItem]) {
            const SparseRow entries = history_.baskets[basket.column];
            for (const SparseEntry entry : entries.size() <= maxBacktestBasketSize ? entries : SparseRow()) {
                if (isRelevant(seedItem, entry.column)) {
                    ++counts[entry.column];
                }
            }
        }
        auto partners = counts.getEntries() | std::views::keys | std::ranges::to<std::vector>();
        std::ranges::sort(partners, std::greater{}, [&](ItemIndex item) {
            return std::tuple(counts.get(item), basketsByItem_[item].size(), -item);
        });
        std::ranges::copy_if(lists[seedItem], std::back_inserter(partners),
                             [&](ItemIndex item) { return counts.get(item) == 0; });
        lists[seedItem].assign_range(partners | std::views::take(backtestCutoff));
    });
    return lists;
}

double Backtest::computeNdcg(const LinkQuery& query, const LinkLists& lists) {
    const std::vector<ItemIndex>& list = lists[query.seedItem];
    double gain = 0;
    double idealGain = 0;
    for (std::size_t rank = 0; rank < backtestCutoff; ++rank) {
        const double discount = 1 / std::log2(static_cast<double>(rank) + 2);
        gain += rank < list.size() && std::ranges::binary_search(query.relevantItems, list[rank]) ? discount : 0;
        idealGain += rank < query.relevantItems.size() ? discount : 0;
    }
    return gain / idealGain;
}

ConfidenceInterval Backtest::computeMean(SeedGroup group,
                                         const std::function<double(const LinkQuery&)>& getValue) const {
    std::vector<SampleCluster> clusters;
    for (std::size_t previousBasket = SIZE_MAX; const LinkQuery& query : queries_) {
        if (group == SeedGroup::All || query.group == group) {
            if (std::exchange(previousBasket, query.basket) != query.basket) {
                clusters.emplace_back();
            }
            clusters.back().sum += getValue(query);
            ++clusters.back().count;
        }
    }
    return computeBootstrapInterval(clusters);
}

ListMetrics Backtest::evaluateLists(const LinkLists& lists) const {
    ListMetrics metrics;
    for (std::size_t group = 0; group < seedGroupCount; ++group) {
        metrics.ndcg[group] = computeMean(static_cast<SeedGroup>(group),
                                          [&](const LinkQuery& query) { return computeNdcg(query, lists); });
    }
    metrics.hitRate =
        computeMean(SeedGroup::All, [&](const LinkQuery& query) { return computeNdcg(query, lists) > 0 ? 1 : 0; });
    std::vector<int> listCounts(lists.size());
    double categoryTotal = 0;
    for (const std::vector<ItemIndex>& list : lists) {
        std::set<CategoryIndex> categories;
        for (const ItemIndex item : list | std::views::take(backtestCutoff)) {
            ++listCounts[item];
            categories.insert(history_.catalog.getCategory(item));
        }
        categoryTotal += static_cast<double>(categories.size());
    }
    if (const auto nonEmptyCount = std::ranges::count_if(lists, std::not_fn(std::ranges::empty)); nonEmptyCount > 0) {
        const auto itemCount = static_cast<double>(lists.size());
        metrics.coverage = 1 - static_cast<double>(std::ranges::count(listCounts, 0)) / itemCount;
        metrics.maxExposure = std::ranges::max(listCounts) / itemCount;
        metrics.categoryCount = categoryTotal / static_cast<double>(nonEmptyCount);
    }
    return metrics;
}

ConfidenceInterval Backtest::compareLists(const LinkLists& lists, const LinkLists& baseline) const {
    return computeMean(SeedGroup::All, [&](const LinkQuery& query) {
        return computeNdcg(query, lists) - computeNdcg(query, baseline);
    });
}

} // namespace goeswith
