#include "core/search/category_search.h"

#include "core/math/top_k.h"

namespace goeswith {
namespace {

/// An HNSW search visits about this many rows, so it is no faster than a scan of a smaller category.
constexpr std::size_t maxScannedItemCount = 2000;

} // namespace

CategorySearch::CategorySearch(const Catalog& catalog, MatrixView vectors)
    : catalog_(catalog), vectors_(vectors), uncategorizedItems_(catalog.getAllItemIndices()),
      indexes_(catalog.getCategoryCount() + 1) {
    std::erase_if(uncategorizedItems_, [&](ItemIndex item) { return catalog.getCategory(item) != noCategory; });
}

std::vector<ItemIndex> CategorySearch::findNearest(CategoryIndex category, std::span<const float> query,
                                                   std::size_t count) const {
    const std::span<const ItemIndex> members =
        category == noCategory ? std::span(uncategorizedItems_) : catalog_.getCategoryItems(category);
    if (members.size() > maxScannedItemCount) {
        LazyIndex& lazy = indexes_[category + 1];
        std::call_once(lazy.isBuilt, [&] { lazy.index = std::make_unique<HnswIndex>(vectors_, members); });
        return lazy.index->findNearest(query, count);
    }
    std::vector<ItemIndex> items = findTopKIndices(computeRowDots(query, vectors_, members), count);
    std::ranges::transform(items, items.begin(), [&](int index) { return members[index]; });
    return items;
}

} // namespace goeswith
