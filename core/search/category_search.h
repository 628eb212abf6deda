#pragma once

#include "core/search/hnsw_index.h"

#include <mutex>

namespace goeswith {

/// Maximum inner product search within one category. A small category is scanned exactly; for a large one, an HNSW
/// index is built on first use. Thread-safe.
class CategorySearch {
public:
    /// `vectors` has one row for each item of `catalog`. Both must outlive this object.
    CategorySearch(const Catalog& catalog, MatrixView vectors);

    /// At most `count` items of `category`, in unspecified order. `noCategory` selects the uncategorized items.
    std::vector<ItemIndex> findNearest(CategoryIndex category, std::span<const float> query, std::size_t count) const;

private:
    struct LazyIndex {
        std::once_flag isBuilt;
        std::unique_ptr<HnswIndex> index;
    };

    const Catalog& catalog_;
    MatrixView vectors_;
    std::vector<ItemIndex> uncategorizedItems_;
    /// Indexed by category + 1.
    mutable std::vector<LazyIndex> indexes_;
};

} // namespace goeswith
