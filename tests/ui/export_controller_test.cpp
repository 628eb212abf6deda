#include "tests/ui/controller_fixture.h"
#include "ui/publish/export_controller.h"

namespace goeswith {

class ExportControllerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void exportIsEnabledOnlyForAnUnwrittenChangeSet() {
        ControllerFixture fixture;
        const Run run = fixture.train("popularity", true);
        fixture.openWorkspace();
        ExportController controller(fixture.session, run);
        const auto waitForPlan = [&] { fixture.waitUntil([&] { return controller.getChangeSet() != nullptr; }); };
        const auto csvFormat = std::ranges::find(controller.getFormats(), "csv", &ExportFormat::name);
        QVERIFY(csvFormat != controller.getFormats().end());
        const auto csvIndex = static_cast<int>(csvFormat - controller.getFormats().begin());
        controller.selectFormat(csvIndex);
        waitForPlan();
        QVERIFY(controller.getChangeSet()->changes.empty());
        QVERIFY(!controller.canExport());

        controller.setIncludesUnreviewed(true);
        QVERIFY(!controller.canExport());
        waitForPlan();
        QVERIFY(controller.canExport());

        // A failed write can be retried.
        const std::string existingFile = fixture.tempDir.createFile("notes.csv", "unrelated\n");
        fixture.waitForSignal(controller, &ExportController::statusChanged,
                              [&] { controller.exportLinks(QString::fromStdString(existingFile), false); });
        QVERIFY(controller.canExport());
        QCOMPARE(std::filesystem::file_size(existingFile), 10);

        const QString file = controller.suggestFile(QString::fromStdString(existingFile));
        fixture.waitForSignal(controller, &ExportController::statusChanged,
                              [&] { controller.exportLinks(file, false); });
        QVERIFY(!controller.canExport());
        QVERIFY(std::filesystem::exists(file.toStdString()));

        ExportController nextController(fixture.session, run);
        nextController.selectFormat(csvIndex);
        QVERIFY(nextController.getOptions().includesUnreviewed);
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::ExportControllerTest)
#include "export_controller_test.moc"
