#include "tests/ui/controller_fixture.h"
#include "ui/compare/compare_controller.h"

namespace goeswith {

class CompareControllerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void refittedRunIsNotScorable() {
        using State = CompareController::State;
        ControllerFixture fixture;
        const Run refittedRun = fixture.train("popularity", true);
        CompareController controller(fixture.session);
        std::optional<State> state;
        connect(&controller, &CompareController::stateChanged, [&](State newState) { state = newState; });
        fixture.openWorkspace();
        QVERIFY(state == State::NoScorableRuns);
        QVERIFY(controller.getSelection().findComparisonProblem(refittedRun).has_value());
        const Run run = fixture.train("popularity");
        QVERIFY(state == State::NoCheckedRuns);
        QVERIFY(!controller.getSelection().findComparisonProblem(run));
    }

    void firstCheckedRunIsTheReferenceAndCellsSelectQueries() {
        ControllerFixture fixture;
        const Run olderRun = fixture.train("popularity");
        const Run newerRun = fixture.train("popularity", false, 2);
        CompareController controller(fixture.session);
        fixture.openWorkspace();
        controller.getSelection().setChecked(newerRun.id, true);
        fixture.waitUntil([&] { return controller.getComparison() != nullptr; });
        QVERIFY(!controller.selectAccuracyCell(0));

        controller.getSelection().setChecked(olderRun.id, true);
        fixture.waitUntil([&] { return controller.getComparison()->runs.size() == 2; });
        const RunComparison& comparison = *controller.getComparison();
        QCOMPARE(comparison.runs.front().id, newerRun.id);
        const WinsSelection allQueries = controller.selectAccuracyCell(0).value_or(WinsSelection());
        QCOMPARE(allQueries.loserIndex, 1);
        QVERIFY(!allQueries.queryIndices.empty());

        // The rows of the category pair table partition the queries.
        const ReportTable& table = comparison.getCategoryPairTable();
        std::size_t queryCount = 0;
        for (int row = 0; row < std::ssize(table.rows); ++row) {
            const WinsSelection selection =
                controller.selectCategoryPairCell(row, static_cast<int>(table.header.size()) - 1)
                    .value_or(WinsSelection());
            QCOMPARE(selection.winnerIndex, 1);
            queryCount += selection.queryIndices.size();
        }
        QCOMPARE(queryCount, allQueries.queryIndices.size());

        controller.getSelection().updateDetails(olderRun, "renamed", "");
        fixture.waitUntil([&] { return controller.getComparison()->results.back().label == "renamed"; });
    }

    void rerunUsesTheNextUnusedRandomSeed() {
        ControllerFixture fixture;
        const Run run = fixture.train("popularity");
        fixture.train("popularity", false, 2);
        RunSelectionController controller(fixture.session);
        fixture.openWorkspace();
        controller.rerun(run);
        QCOMPARE(getTrainingConfig(fixture.getJobs().at(0)).value_or(TrainingConfig()).randomSeed, 3);
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::CompareControllerTest)
#include "compare_controller_test.moc"
