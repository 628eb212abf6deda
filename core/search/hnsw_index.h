#pragma once

#include "core/data/catalog.h"
#include "core/math/matrix.h"

#include <memory>

namespace goeswith {

/// Approximate maximum inner product search over selected rows of a matrix, with hnswlib. The graph is built on one
/// thread, so it is deterministic.
class HnswIndex {
public:
    /// Indexes the given `rows` of `vectors`. The index does not copy the vectors, so their storage must outlive it.
    HnswIndex(MatrixView vectors, std::span<const ItemIndex> rows);
    ~HnswIndex();

    /// At most `count` row indices, in unspecified order. Thread-safe.
    std::vector<ItemIndex> findNearest(std::span<const float> query, std::size_t count) const;

private:
    struct Graph;
    std::unique_ptr<Graph> graph_;
};

} // namespace goeswith
