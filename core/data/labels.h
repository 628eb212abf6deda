#pragma once

#include "core/data/catalog.h"
#include "core/math/sparse_matrix.h"

namespace goeswith {

/// A directed label: `complement` complements `seedItem`. The fingerprint hashes this struct's bytes, so its layout
/// must not change.
struct ItemPair {
    ItemIndex seedItem = 0;
    ItemIndex complement = 0;
    /// The weighted number of observations.
    float weight = 1;
};

/// Sorted by `getPairKey`, without duplicate keys.
using ItemPairs = std::vector<ItemPair>;

inline constexpr auto getPairKey = [](const ItemPair& pair) { return std::pair(pair.seedItem, pair.complement); };

/// The union of `left` and `right`. A pair that is in both gets the sum of its weights.
ItemPairs mergePairs(ItemPairs left, ItemPairs right);
/// The `pairs` whose keys are not in `excludedPairs`.
ItemPairs subtractPairs(ItemPairs pairs, const ItemPairs& excludedPairs);
/// `computeStableHash` of the bytes of `pairs`, continued from `state`.
std::uint64_t hashPairs(const ItemPairs& pairs, std::uint64_t state);

/// Every ordered pair of items that share a row of `sets`, weighted by the number of such rows.
ItemPairs derivePairsFromSets(ItemIndex itemCount, const SparseMatrix& sets);

/// Whether both items have a category and the two categories differ (paper, section 6.1).
bool isComplement(const Catalog& catalog, const ItemPair& pair);

/// The `pairs` in which the splits of both items are at most `lastSplit`.
ItemPairs filterPairsUpTo(const Catalog& catalog, ItemPairs pairs, DataSplit lastSplit);

/// A seed item and a target category, with the labeled complements in that category (paper, section 3).
struct CategoryQuery {
    ItemIndex seedItem = 0;
    CategoryIndex target = noCategory;
    /// Sorted.
    std::vector<ItemIndex> relevantItems;
};

/// Groups the `pairs` that satisfy `isComplement` into queries, sorted by seed item and target category.
std::vector<CategoryQuery> groupIntoQueries(const Catalog& catalog, const ItemPairs& pairs);

/// The directed graph of complementary categories, aggregated from item-level labels (paper, section 3).
class CategoryGraph {
public:
    struct Edge {
        CategoryIndex target = noCategory;
        int labelCount = 0;
    };

    CategoryGraph() = default;
    CategoryGraph(const Catalog& catalog, const ItemPairs& pairs);

    /// The edges that leave `source`, in descending order of label count. Empty for `noCategory`.
    std::span<const Edge> getEdges(CategoryIndex source) const;
    int getLabelCount(CategoryIndex source, CategoryIndex target) const;

private:
    std::vector<std::vector<Edge>> edges_;
};

} // namespace goeswith
