#include "tests/ui/controller_fixture.h"
#include "ui/experiments/bandit_controller.h"
#include "ui/experiments/experiments_controller.h"

namespace goeswith {

class ExperimentsControllerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void firstActivationSimulatesAllRounds() {
        ControllerFixture fixture;
        BanditController controller(fixture.session);
        const QSignalSpy starts(&controller, &BanditController::simulationStarted);
        double lastRound = 0;
        connect(&controller, &BanditController::regretChanged,
                [&](const Figure& regret) { lastRound = regret.series.at(0).points.back().x; });
        controller.setSettings({.ratesText = "10% 50%", .roundCount = 1000, .repeatCount = 2});
        controller.setActive(true);
        fixture.waitUntil([&] { return lastRound == 1000; });
        QCOMPARE(controller.getArms().rates.size(), 2);
        controller.setActive(false);
        controller.setActive(true);
        QCOMPARE(starts.size(), 1);
    }

    void onlyScorableRunsBecomeArms() {
        ControllerFixture fixture;
        const std::vector<std::string> expectedNames{fixture.train("popularity").name,
                                                     fixture.train("popularity", false, 2).name};
        fixture.train("popularity", true);
        BanditController controller(fixture.session);
        fixture.openWorkspace();
        controller.setSettings({.armSource = BanditController::ArmSource::Runs, .roundCount = 100, .repeatCount = 1});
        fixture.waitForSignal(controller, &BanditController::armsChanged, [&] { controller.startSimulation(); });
        QCOMPARE(controller.getArms().names, expectedNames);
    }

    void surveyTablesAreKeptUntilTheWorkspaceChanges() {
        ControllerFixture fixture;
        ExperimentsController controller(fixture.session);
        fixture.openWorkspace();
        const std::vector<ReportTable> tables(2);
        Q_EMIT fixture.session.getJobQueue().succeeded(makeSurveyJob(), SurveyJobResult{.tables = tables});
        Q_EMIT fixture.session.getJobQueue().succeeded(makeTuneJob("popularity", 1), TuneJobResult());
        QCOMPARE(controller.getSurveyTables().size(), 2);
        fixture.openWorkspace();
        QVERIFY(controller.getSurveyTables().empty());
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::ExperimentsControllerTest)
#include "experiments_controller_test.moc"
