#include "core/math/k_means.h"

#include <QTest>

#include <algorithm>
#include <array>
#include <cmath>

namespace goeswith {

class KMeansTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void wardLinkageMergesNearestClustersFirst() {
        Matrix rows(40, 2);
        for (int row = 0; row < 40; ++row) {
            const float angle = std::array{0.0F, 0.4F, 2.0F, 2.6F}.at(row % 4) + 0.0005F * row;
            std::ranges::copy(std::array{std::cos(angle), std::sin(angle)}, rows.getRow(row).begin());
        }
        const Matrix centroids = fitKMeans(rows, 4, 1);
        const std::vector<int> assignments = findNearestCentroids(rows, centroids);
        QVERIFY(std::ranges::equal(std::span(assignments).first(36), std::span(assignments).last(36)));
        const Matrix closeness = computeWardCloseness(centroids, {10, 10, 10, 10});
        QCOMPARE((std::array{closeness.getRow(assignments[0])[assignments[1]],
                             closeness.getRow(assignments[2])[assignments[3]],
                             closeness.getRow(assignments[0])[assignments[3]]}),
                 (std::array{0.75F, 0.5F, 0.25F}));
    }
};

} // namespace goeswith

QTEST_APPLESS_MAIN(goeswith::KMeansTest)
#include "k_means_test.moc"
