#include "app/services/publishing/backtest_service.h"
#include "tests/support/planted_shop.h"

#include <QTest>

namespace goeswith {

class BacktestTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void metricsMatchWorkedExample() {
        // Items 0 and 6 are cups, 1 is a plate and 2 a bowl.
        PlantedShop shop(2);
        shop.orders = {{0, 1}, {0, 1}, {0, 1}, {0, 2}, {0, 6}};
        const Dataset dataset = shop.makeDataset();
        SparseMatrix laterBaskets;
        laterBaskets.addRow(std::array<SparseEntry, 3>{{{0}, {2}, {6}}});
        laterBaskets.addRow(std::array<SparseEntry, 1>{{{1}}});
        const Backtest backtest(*dataset.snapshot, laterBaskets, false);
        QCOMPARE(backtest.getQueryCount(SeedGroup::All), 3UZ);
        QCOMPARE(backtest.getQueryCount(SeedGroup::Rare), 2UZ);
        QCOMPARE(backtest.listCoPurchases()[0], (std::vector{1, 2, 3, 4, 5, 7, 8, 9}));
        QCOMPARE(backtest.listBestsellers()[2], (std::vector{0, 1, 6, 3, 4, 5, 7, 9}));

        LinkLists lists(12);
        lists[0] = {1, 2};
        lists[2] = {0};
        const ListMetrics metrics = backtest.evaluateLists(lists);
        const double secondRankGain = 1 / std::log2(3.0);
        QCOMPARE(metrics.ndcg[std::to_underlying(SeedGroup::Warm)].mean, secondRankGain);
        QCOMPARE(metrics.ndcg[std::to_underlying(SeedGroup::Rare)].mean, 1 / (1 + secondRankGain) / 2);
        QCOMPARE(metrics.hitRate.mean, 2.0 / 3);
        QCOMPARE(metrics.coverage, 0.25);
        QCOMPARE(metrics.categoryCount, 1.5);
    }

    void commandReportsGainOnNewProducts() {
        const TemporaryDirectory tempDir;
        PlantedShop shop(70);
        shop.addOrders(400, 0, 60);
        shop.addOrders(100, 50, 70);
        shop.importInto(tempDir, tempDir / "shop");
        const ProcessResult process = runProgram({"backtest", tempDir / "shop", "--json"});
        QVERIFY2(process.exitCode == 0, qPrintable(process.standardError));
        const Json summary = Json::parse(process.standardOutput.toStdString());
        QCOMPARE(summary.at("later_orders").get<int>(), 100);
        const Json& lists = summary.at("lists");
        QCOMPARE_GT(lists.at("goeswith").at("new_ndcg@8_low").get<double>(),
                    2 * lists.at("co-purchase").at("new_ndcg@8").get<double>());
        QVERIFY(summary.at("result").get<std::string>().contains(
            "% better than the best alternative, frequently bought together."));
    }

    void heldOutOrdersDoNotLeakIntoLists() {
        const TemporaryDirectory tempDir;
        PlantedShop shop(100);
        shop.addOrders(400, 0, 50);
        // The held-out orders are 20 pairs, five times each, that are independent of the training orders.
        for (int order = 0; order < 100; ++order) {
            shop.orders.push_back({PlantedShop::getItem(50 + order % 20, 1), PlantedShop::getItem(99 - order % 20, 4)});
        }
        shop.importInto(tempDir, tempDir / "shop");
        const BacktestReport report = runBacktest(WorkspaceContext(tempDir / "shop"), true, {});
        QCOMPARE(report.queryCounts.front(), 200UZ);
        QCOMPARE_LT(report.rows.front().metrics.ndcg.front().mean, 0.05);
    }

    void summaryDescribesLossAndTie() {
        BacktestReport report{.laterOrderCount = 50, .isChronological = true, .bestBaselineRow = 1};
        report.rows = {{.label = "GoesWith"}, {.label = "Bestsellers"}};
        report.rows[0].metrics.ndcg.front().mean = 0.15;
        report.rows[1].metrics.ndcg.front().mean = 0.2;
        report.difference = {-0.05, -0.08, -0.02};
        QCOMPARE(report.describeResult(),
                 "On the latest 50 orders, GoesWith's lists did 25% worse than the best alternative, bestsellers.");
        report.difference.high = 0.01;
        QVERIFY(report.describeResult().contains("too close to tell apart (0.150 against 0.200)"));
    }

    void insufficientOrdersAreInputError() {
        const TemporaryDirectory tempDir;
        PlantedShop shop(5);
        shop.addOrders(10, 0, 5);
        shop.importInto(tempDir, tempDir / "shop");
        const ProcessResult process = runProgram({"backtest", tempDir / "shop"});
        QCOMPARE(process.exitCode, 2);
        QVERIFY(process.standardError.contains("Import more orders"));
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::BacktestTest)
#include "backtest_test.moc"
