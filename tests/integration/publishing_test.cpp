#include "tests/support/publishing_simulation.h"
#include "tests/support/test_environment.h"

#include <QTest>

namespace goeswith {

class PublishingTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    /// GOESWITH_RANDOM_SEED selects other random sequences.
    void invariantsHoldForFiftyWeeks_data() {
        QTest::addColumn<int>("randomSeed");
        for (int offset = 0; const char* platform : {"shopify", "woocommerce", "magento", "google"}) {
            QTest::newRow(platform) << 4 * qEnvironmentVariableIntValue("GOESWITH_RANDOM_SEED") + offset++;
        }
    }

    void invariantsHoldForFiftyWeeks() {
        const QFETCH(int, randomSeed);
        std::map<std::string, std::size_t> eventCounts;
        const QString error =
            captureError([&] { eventCounts = simulatePublishing(QTest::currentDataTag(), randomSeed, 50); });
        QVERIFY2(error.isEmpty(), qPrintable(error));
        for (const char* event : {"added", "replaced", "unavailable", "refused", "picked a former link"}) {
            QVERIFY2(eventCounts[event] > 0, event);
        }
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::PublishingTest)
#include "publishing_test.moc"
