#include "core/ranking/explanation.h"

#include "core/math/top_k.h"

#include <algorithm>
#include <numeric>

namespace goeswith {

int Explanation::countSimilarSeedPurchases() const {
    return std::accumulate(similarSeeds.begin(), similarSeeds.end(), 0,
                           [](int sum, const SimilarSeed& seed) { return sum + seed.coPurchaseCount; });
}

PurchaseIndex::PurchaseIndex(const CatalogSnapshot& snapshot)
    : snapshot_(snapshot), basketsByItem_(snapshot.baskets.transpose(snapshot.catalog.size())),
      salesCounts_(snapshot.catalog.size()) {
    if (snapshot.baskets.getRowCount() > 0) {
        for (ItemIndex item = 0; item < snapshot.catalog.size(); ++item) {
            salesCounts_[item] = static_cast<int>(basketsByItem_[item].size());
        }
    } else {
        for (const ItemPair& pair : snapshot.pairs) {
            ++salesCounts_[pair.seedItem];
            ++salesCounts_[pair.complement];
        }
    }
}

int PurchaseIndex::countCoPurchases(ItemIndex seedItem, ItemIndex item) const {
    const auto [shorter, longer] =
        std::minmax({basketsByItem_[seedItem], basketsByItem_[item]},
                    [](SparseRow left, SparseRow right) { return left.size() < right.size(); });
    const auto sharedCount = std::ranges::count_if(shorter, [&](SparseEntry basket) {
        return std::ranges::binary_search(longer, basket.column, {}, &SparseEntry::column);
    });
    const auto labels = std::ranges::equal_range(snapshot_.pairs, std::pair(seedItem, item), {}, getPairKey);
    if (sharedCount > 0 || labels.empty()) {
        return static_cast<int>(sharedCount);
    }
    return static_cast<int>(std::clamp(labels.front().weight, 1.0F, 1e6F));
}

// The sold items of the seed's category with the highest cosine similarity: a tenth of the category, and at most 50.
std::vector<ItemIndex> PurchaseIndex::findSimilarSeeds(ItemIndex seedItem, MatrixView vectors) const {
    const Catalog& catalog = snapshot_.catalog;
    if (vectors.empty() || catalog.getCategory(seedItem) == noCategory) {
        return {};
    }
    const auto members = catalog.getCategoryItems(catalog.getCategory(seedItem));
    std::vector<float> similarities(members.size());
    std::ranges::transform(members, similarities.begin(), [&](ItemIndex item) {
        return item == seedItem || getSalesCount(item) == 0
                   ? NAN
                   : computeCosine(vectors.getRow(seedItem), vectors.getRow(item));
    });
    std::vector<ItemIndex> similarItems;
    for (const int index : findTopKIndices(similarities, std::clamp<std::size_t>(members.size() / 10, 1, 50))) {
        similarItems.push_back(members[index]);
    }
    return similarItems;
}

std::vector<Explanation> PurchaseIndex::explainItems(ItemIndex seedItem, std::span<const ItemIndex> items,
                                                     MatrixView vectors) const {
    const std::vector<ItemIndex> similarItems = findSimilarSeeds(seedItem, vectors);
    std::vector<Explanation> explanations;
    for (const ItemIndex item : items) {
        Explanation& explanation = explanations.emplace_back();
        explanation.coPurchaseCount = countCoPurchases(seedItem, item);
        for (const ItemIndex similarItem : similarItems) {
            if (const int count = similarItem == item ? 0 : countCoPurchases(similarItem, item); count > 0) {
                explanation.similarSeeds.push_back({.item = similarItem, .coPurchaseCount = count});
            }
        }
        std::ranges::stable_sort(explanation.similarSeeds, std::greater{}, &Explanation::SimilarSeed::coPurchaseCount);
    }
    return explanations;
}

} // namespace goeswith
