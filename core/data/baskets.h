#pragma once

#include "core/data/dataset.h"

namespace goeswith {

/// Derives complement labels from `baskets`, which has one row of item indices for each order.
/// A basket of n items adds min(1, 4 / (n - 1)) to the weight of each of its pairs. The sum is multiplied by
/// min(1, sqrt(mean basket count of a sold item / basket count of the complement)), and each seed item keeps its 50
/// highest weights. The items of a split do not affect the pairs of lower splits.
ItemPairs derivePairsFromBaskets(const Catalog& catalog, const SparseMatrix& baskets);

/// Computes `CatalogSnapshot::pairs`: the pairs of `sets`, `listedPairs` and the pairs of `orders`, with summed
/// weights.
ItemPairs deriveLabels(const Catalog& catalog, const SparseMatrix& sets, const ItemPairs& listedPairs,
                       const SparseMatrix& orders);

/// A snapshot of the same catalog with only the rows `basketIndices` of `snapshot.baskets`, and with `listedPairs`.
/// It has no interaction history and no approved or rejected pairs.
CatalogSnapshot selectBaskets(const CatalogSnapshot& snapshot, std::vector<int> basketIndices, ItemPairs listedPairs);

} // namespace goeswith
