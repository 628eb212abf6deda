#include "tests/ui/controller_fixture.h"
#include "ui/catalog/catalog_controller.h"
#include "ui/catalog/import_controller.h"

namespace goeswith {

class CatalogControllerTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void catalogIsInspectedOnceWhenFirstActive() {
        ControllerFixture fixture;
        CatalogController controller(fixture.session);
        const QSignalSpy inspections(&controller, &CatalogController::inspectionStarted);
        fixture.openWorkspace();
        QCOMPARE(inspections.size(), 0);
        for (const bool isActive : {true, false, true}) {
            controller.setActive(isActive);
        }
        QCOMPARE(inspections.size(), 1);
        fixture.openWorkspace();
        QCOMPARE(inspections.size(), 2);
    }

    void onlyTheLatestQueryIsDelivered() {
        ControllerFixture fixture;
        CatalogController controller(fixture.session);
        fixture.openWorkspace();
        QList<std::size_t> matchCounts;
        connect(&controller, &CatalogController::searchFinished,
                [&](const CatalogSearchResult& result) { matchCounts << result.items.size(); });
        controller.setQuery("oak");
        controller.setQuery("oak lamps");
        fixture.waitUntil([&] { return !matchCounts.isEmpty(); });
        QCOMPARE(matchCounts, QList<std::size_t>{25});
    }

    void importRequiresEveryFileToBeReady() {
        using State = ImportController::File::State;
        ControllerFixture fixture;
        ImportController controller(fixture.session, false);
        const QSignalSpy mappingRequests(&controller, &ImportController::columnMappingRequested);
        const std::string knownFile = (fixture.tempDir / "items.csv").string();
        const std::string unknownFile = fixture.tempDir.createFile("unknown.csv", "alpha,beta\nx,y\n");
        const std::string missingFile = (fixture.tempDir / "missing.csv").string();
        QVERIFY(!controller.canImport());
        for (const std::string& file : {knownFile, unknownFile, knownFile, missingFile}) {
            controller.addPaths({QString::fromStdString(file)});
        }
        QCOMPARE(controller.getFiles().size(), 3);
        fixture.waitUntil([&] { return controller.getFiles().back().state != State::Previewing; });
        QVERIFY(std::ranges::equal(controller.getFiles(),
                                   std::array{State::Ready, State::NeedsColumnMapping, State::Unreadable}, {},
                                   &ImportController::File::state));
        QCOMPARE(mappingRequests.size(), 1);

        controller.removeFile(missingFile);
        QVERIFY(!controller.canImport());
        const TableSource mapping{
            .file = unknownFile, .format = "pairs", .columns = {{"seed_id", "alpha"}, {"complement_id", "beta"}}};
        controller.setColumnMapping(mapping, "pairs");
        QVERIFY(controller.canImport());
        QVERIFY(controller.makeRequest().files.back() == mapping);
    }

    void sourceDirectoryNamesTheWorkspaceUnlessEdited() {
        ControllerFixture fixture;
        ImportController controller(fixture.session, false);
        const Path items = fixture.tempDir.createFile("autumn/items.csv", "id\na\n");
        controller.addPaths({QString::fromStdString(items.parent_path().string())});
        QCOMPARE(controller.makeRequest().items, items.string());
        QVERIFY(controller.getWorkspaceDirectory().endsWith("/autumn"));
        QVERIFY(controller.canImport());

        controller.setWorkspaceDirectory("custom", true);
        controller.setSourceDirectory({});
        QCOMPARE(controller.getWorkspaceDirectory(), "custom");
        QVERIFY(!controller.canImport());
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::CatalogControllerTest)
#include "catalog_controller_test.moc"
