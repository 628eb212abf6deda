#include "core/search/hnsw_index.h"

#define NO_MANUAL_VECTORIZATION
#include <hnswlib/hnswlib.h>

#include <cstring>

namespace goeswith {
namespace {

constexpr std::size_t maxConnections = 16;
constexpr std::size_t efConstruction = 100;
/// Higher than is typical, because a translated seed vector is out of the distribution of the indexed vectors.
constexpr std::size_t efSearch = 250;

/// An inner product space whose points are pointers to rows. Unlike hnswlib's own spaces, `dot` selects the
/// instruction set at run time.
class RowPointerSpace : public hnswlib::SpaceInterface<float> {
public:
    explicit RowPointerSpace(std::size_t columnCount) : columnCount_(columnCount) {}

    std::size_t get_data_size() override { return sizeof(const float*); }
    void* get_dist_func_param() override { return &columnCount_; }

    hnswlib::DISTFUNC<float> get_dist_func() override {
        return [](const void* left, const void* right, const void* columnCount) {
            const auto getRow = [&](const void* point) {
                const float* rowData = nullptr;
                std::memcpy(static_cast<void*>(&rowData), point, sizeof rowData);
                return std::span(rowData, *static_cast<const std::size_t*>(columnCount));
            };
            return -dot(getRow(left), getRow(right));
        };
    }

private:
    std::size_t columnCount_;
};

} // namespace

struct HnswIndex::Graph {
    Graph(std::size_t columnCount, std::size_t rowCount)
        : space(columnCount), hnsw(&space, std::max<std::size_t>(rowCount, 1), maxConnections, efConstruction) {}

    RowPointerSpace space;
    hnswlib::HierarchicalNSW<float> hnsw;
};

HnswIndex::HnswIndex(MatrixView vectors, std::span<const ItemIndex> rows)
    : graph_(std::make_unique<Graph>(vectors.getColumnCount(), rows.size())) {
    // hnswlib allocates 65,536 label mutexes (2.6 MB) for each graph. A single-threaded build needs only one.
    std::vector<std::mutex>(1).swap(graph_->hnsw.label_op_locks_);
    for (const ItemIndex row : rows) {
        const float* rowData = vectors.getRow(row).data();
        graph_->hnsw.addPoint(static_cast<const void*>(&rowData), row, -1);
    }
    graph_->hnsw.setEf(efSearch);
}

HnswIndex::~HnswIndex() = default;

std::vector<ItemIndex> HnswIndex::findNearest(std::span<const float> query, std::size_t count) const {
    const float* queryData = query.data();
    std::vector<ItemIndex> rows;
    for (auto found = graph_->hnsw.searchKnn(static_cast<const void*>(&queryData), count); !found.empty();
         found.pop()) {
        rows.push_back(static_cast<ItemIndex>(found.top().second));
    }
    return rows;
}

} // namespace goeswith
