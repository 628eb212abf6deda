#include "tests/ui/controller_fixture.h"
#include "ui/train/train_controller.h"

namespace goeswith {

class TrainControllerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void invalidSettingIsReportedAndNotQueued() {
        ControllerFixture fixture;
        TrainController controller(fixture.session);
        fixture.openWorkspace();
        QVERIFY(!controller.train({.modelName = "popularity", .settings = {{setting::labelShare, "many"}}}));
        QVERIFY(fixture.getJobs().empty());
        QCOMPARE(fixture.errors.size(), 1);
        QVERIFY(fixture.errors.takeFirst().contains(setting::labelShare));
    }

    void existingRunIsSelectedUnlessANameIsGiven() {
        ControllerFixture fixture;
        const Run olderRun = fixture.train("popularity");
        const Run newerRun = fixture.train("popularity", true);
        TrainController controller(fixture.session);
        fixture.openWorkspace();
        QCOMPARE(controller.getShownRun()->id, newerRun.id);

        QVERIFY(controller.train({.modelName = "popularity"}));
        QVERIFY(fixture.getJobs().empty());
        QCOMPARE(controller.getShownRun()->id, olderRun.id);

        QVERIFY(controller.train({.modelName = "popularity", .runName = "repeat"}));
        QCOMPARE(fixture.getJobs().size(), 1);
        QVERIFY(controller.getShownRun() == nullptr);
        fixture.waitUntil([&] { return fixture.getJobs().empty(); });
        QCOMPARE(controller.getShownRun()->name, "repeat");
    }

    void runOpensOnThePageOfItsModelFamily() {
        ControllerFixture fixture;
        importToyCustomers(fixture.tempDir, fixture.workspaceDirectory);
        const Run itemRun = fixture.train("popularity");
        const Run customerRun = fixture.train("bestsellers");
        TrainController controller(fixture.session);
        fixture.openWorkspace();
        std::vector<Page> pages;
        connect(&fixture.session.getNavigator(), &Navigator::pageRequested, &controller,
                [&](Page page) { pages.push_back(page); });
        for (const std::int64_t runId : {itemRun.id, customerRun.id}) {
            controller.selectRun(runId);
            controller.exploreShownRun();
        }
        QVERIFY(pages == (std::vector{Page::Explore, Page::Customers}));
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::TrainControllerTest)
#include "train_controller_test.moc"
