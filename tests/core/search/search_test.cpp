#include "core/math/top_k.h"
#include "core/search/grid_layout.h"
#include "core/search/hnsw_index.h"
#include "core/util/random.h"

#include <QTest>

#include <cmath>
#include <numeric>

namespace goeswith {
namespace {

Matrix makeUnitVectors(std::size_t rows, std::size_t columns, Random& random) {
    Matrix vectors(rows, columns);
    std::generate_n(vectors.data(), rows * columns, [&] { return random.nextFloatInRange(-1, 1); });
    for (std::size_t row = 0; row < rows; ++row) {
        normalize(vectors.getRow(row));
    }
    return vectors;
}

} // namespace

class SearchTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void indexRecallMatchesExactSearch() {
        Random random(1);
        const Matrix vectors = makeUnitVectors(2000, 24, random);
        const Matrix queries = makeUnitVectors(50, 24, random);
        std::vector<ItemIndex> rows(vectors.getRowCount());
        std::ranges::iota(rows, 0);
        const HnswIndex index(vectors, rows);
        const Matrix scores = multiply(queries, vectors, Transpose::Right);
        std::ptrdiff_t recalledCount = 0;
        for (std::size_t query = 0; query < queries.getRowCount(); ++query) {
            for (const int best : findTopKIndices(scores.getRow(query), 10)) {
                recalledCount += std::ranges::count(index.findNearest(queries.getRow(query), 10), best);
            }
        }
        QVERIFY(recalledCount >= 495);
    }

    void layoutPreservesClustersWithoutOverlap() {
        Random random(1);
        Matrix vectors = makeUnitVectors(120, 16, random);
        std::vector<ItemIndex> rows(120);
        std::ranges::iota(rows, 0);
        for (const ItemIndex row : rows) {
            vectors.getRow(row)[row % 4] += 3;
        }
        const Matrix coordinates = computeGridLayout(vectors, rows);
        int sameGroupCount = 0;
        for (const ItemIndex row : rows) {
            const auto computeDistance = [&](int other) {
                return other == row ? 1e9F
                                    : std::hypot(coordinates.getRow(row)[0] - coordinates.getRow(other)[0],
                                                 coordinates.getRow(row)[1] - coordinates.getRow(other)[1]);
            };
            const int nearest = std::ranges::min(rows, {}, computeDistance);
            QVERIFY(computeDistance(nearest) > 0.6);
            sameGroupCount += nearest % 4 == row % 4 ? 1 : 0;
        }
        QVERIFY(sameGroupCount > 90);
    }
};

} // namespace goeswith

QTEST_APPLESS_MAIN(goeswith::SearchTest)
#include "search_test.moc"
