#include "core/data/baskets.h"

#include "core/math/top_k.h"
#include "core/util/parallel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace goeswith {
namespace {

/// A pair has weight 1 in a basket where the seed item has at most this many partners.
constexpr float maxFullWeightPartnerCount = 4;
/// Excludes a pair that occurs only once, in a basket of more than 21 items.
constexpr float minPairWeight = 0.2F;
constexpr std::size_t maxLabelBasketSize = 100;
constexpr std::size_t maxComplementCount = 50;
/// A complement that occurs in at least this many baskets must have a lift of at least `minBestsellerLift`.
constexpr std::size_t minBestsellerBasketCount = 20;
constexpr float minBestsellerLift = 1.1F;

struct CoOccurrence {
    float weightSum = 0;
    float basketCount = 0;
};

/// The at most `maxComplementCount` items with the highest positive `weights`, sorted by item. Ties go to the lower
/// item index. `weights[i]` belongs to `items[i]`.
std::vector<SparseEntry> selectTopComplements(std::span<const ItemIndex> items, std::span<const float> weights) {
    const std::vector<int> topIndices = findTopKIndices(weights, maxComplementCount, 0);
    const float minWeight = topIndices.empty() ? INFINITY : weights[topIndices.back()];
    std::vector<SparseEntry> selected;
    std::vector<SparseEntry> tied;
    for (std::size_t index = 0; index < weights.size(); ++index) {
        if (weights[index] >= minWeight) {
            (weights[index] > minWeight ? selected : tied).push_back({.column = items[index], .value = weights[index]});
        }
    }
    const auto end = tied.begin() + (topIndices.size() - selected.size());
    std::ranges::nth_element(tied, end, {}, &SparseEntry::column);
    selected.insert(selected.end(), tied.begin(), end);
    std::ranges::sort(selected, {}, &SparseEntry::column);
    return selected;
}

/// Removes the items above `lastSplit`, then the baskets that do not have 2 to `maxLabelBasketSize` items.
SparseMatrix filterBasketsUpTo(const Catalog& catalog, const SparseMatrix& allBaskets, DataSplit lastSplit) {
    SparseMatrix baskets;
    baskets.reserve(allBaskets.getEntries().size());
    std::vector<SparseEntry> entries;
    for (std::size_t basket = 0; basket < allBaskets.getRowCount(); ++basket) {
        entries.clear();
        std::ranges::copy_if(allBaskets[basket], std::back_inserter(entries),
                             [&](SparseEntry entry) { return catalog.getSplit(entry.column) <= lastSplit; });
        if (entries.size() > 1 && entries.size() <= maxLabelBasketSize) {
            baskets.addRow(entries);
        }
    }
    return baskets;
}

/// The pairs for which the higher split of the two items is `split`.
ItemPairs derivePairsForSplit(const Catalog& catalog, const SparseMatrix& allBaskets, DataSplit split) {
    const SparseMatrix baskets = filterBasketsUpTo(catalog, allBaskets, split);
    const SparseMatrix basketsByItem = baskets.transpose(catalog.size());
    float soldItemCount = 0;
    for (ItemIndex item = 0; item < catalog.size(); ++item) {
        soldItemCount += basketsByItem[item].empty() ? 0 : 1;
    }
    const float meanBasketCount = baskets.getEntries().size() / soldItemCount;
    constexpr int shardCount = 16;
    const auto getFirstItem = [&](std::size_t shard) {
        return static_cast<ItemIndex>(shard * catalog.size() / shardCount);
    };
    std::array<ItemPairs, shardCount> pairsByShard;
    parallelFor(shardCount, [&](std::size_t shard) {
        std::vector<CoOccurrence> coOccurrences(catalog.size());
        std::vector<ItemIndex> partners(catalog.size() + 1);
        std::vector<float> weights;
        for (ItemIndex seedItem = getFirstItem(shard); seedItem < getFirstItem(shard + 1); ++seedItem) {
            std::size_t partnerCount = 0;
            for (const SparseEntry& basket : basketsByItem[seedItem]) {
                const float weight = std::min(1.0F, maxFullWeightPartnerCount / (baskets[basket.column].size() - 1));
                for (const SparseEntry& other : baskets[basket.column]) {
                    CoOccurrence& coOccurrence = coOccurrences[other.column];
                    coOccurrence.weightSum += weight;
                    // A branch-free append on the first occurrence.
                    partners[partnerCount] = other.column;
                    partnerCount += coOccurrence.basketCount++ == 0 ? 1 : 0;
                }
            }
            weights.clear();
            for (const ItemIndex item : std::span(partners).first(partnerCount)) {
                const auto [weightSum, sharedCount] = std::exchange(coOccurrences[item], {});
                const std::size_t basketCount = basketsByItem[item].size();
                const bool hasLowLift = basketCount >= minBestsellerBasketCount &&
                                        sharedCount * baskets.getRowCount() <
                                            minBestsellerLift * basketCount * basketsByItem[seedItem].size();
                const bool isLabel = weightSum >= minPairWeight && !hasLowLift &&
                                     isComplement(catalog, {.seedItem = seedItem, .complement = item});
                weights.push_back(isLabel ? weightSum * std::min(1.0F, std::sqrt(meanBasketCount / basketCount)) : 0);
            }
            for (const auto [item, weight] : selectTopComplements(partners, weights)) {
                if (std::max(catalog.getSplit(seedItem), catalog.getSplit(item)) == split) {
                    pairsByShard[shard].push_back({.seedItem = seedItem, .complement = item, .weight = weight});
                }
            }
        }
    });
    ItemPairs pairs;
    pairs.reserve(std::transform_reduce(pairsByShard.begin(), pairsByShard.end(), std::size_t{0}, std::plus(),
                                        std::ranges::size));
    for (const ItemPairs& shardPairs : pairsByShard) {
        pairs.append_range(shardPairs);
    }
    return pairs;
}

} // namespace

ItemPairs derivePairsFromBaskets(const Catalog& catalog, const SparseMatrix& baskets) {
    if (catalog.getCategoryCount() < 2 || baskets.getRowCount() == 0) {
        return {};
    }
    ItemPairs pairs;
    for (const DataSplit split : {DataSplit::Train, DataSplit::Validation, DataSplit::Test}) {
        pairs = mergePairs(std::move(pairs), derivePairsForSplit(catalog, baskets, split));
    }
    return pairs;
}

ItemPairs deriveLabels(const Catalog& catalog, const SparseMatrix& sets, const ItemPairs& listedPairs,
                       const SparseMatrix& orders) {
    return mergePairs(mergePairs(derivePairsFromSets(catalog.size(), sets), listedPairs),
                      derivePairsFromBaskets(catalog, orders));
}

CatalogSnapshot selectBaskets(const CatalogSnapshot& snapshot, std::vector<int> basketIndices, ItemPairs listedPairs) {
    CatalogSnapshot selection{.catalog = snapshot.catalog, .listedPairs = std::move(listedPairs)};
    SparseMatrix orders;
    std::ranges::sort(basketIndices);
    for (const int index : basketIndices) {
        const BasketSource& source = selection.basketSources.emplace_back(snapshot.basketSources[index]);
        (source.isSet ? selection.baskets : orders).addRow(snapshot.baskets[index]);
    }
    selection.pairs = deriveLabels(selection.catalog, selection.baskets, selection.listedPairs, orders);
    selection.baskets.appendRows(std::move(orders));
    return selection;
}

} // namespace goeswith
