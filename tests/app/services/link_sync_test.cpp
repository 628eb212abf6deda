#include "app/services/import/catalog_import.h"
#include "app/services/workspace_tables.h"
#include "database/formats/file_io.h"
#include "tests/support/shop_fixture.h"

#include <QTest>

namespace goeswith {

/// Tests how an import infers which export the platform loaded, and the origin of each link.
class LinkSyncTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void plainAndFailedExportsClaimNoLink() {
        ShopFixture fixture;
        fixture.addRule("p1", "p2", RuleAction::Approve);
        exportTo(fixture.workspace, {"csv"}, fixture.tempDir / "plain.csv");
        QVERIFY(!captureError([&] {
                     exportTo(fixture.workspace, {"shopify"}, fixture.tempDir / "plain.csv/links.csv");
                 }).isEmpty());
        fixture.addRule("p1", "p2", RuleAction::None);
        fixture.shop.links[1] = {2};
        fixture.shop.products[2].stock = 0;
        fixture.importProducts();
        QCOMPARE(formatPreview(fixture.workspace), "");
    }

    void manuallyRestoredLinkIsPreserved() {
        ShopFixture fixture;
        for (const RuleAction action : {RuleAction::Approve, RuleAction::Reject}) {
            fixture.addRule("p1", "p2", action);
            fixture.publish();
            fixture.importProducts();
        }
        QVERIFY(fixture.shop.links.empty());
        fixture.shop.links[1] = {2};
        fixture.importProducts();
        QCOMPARE(formatPreview(fixture.workspace), "");
        fixture.addRule("p1", "p2", RuleAction::Reject);
        QCOMPARE(formatPreview(fixture.workspace), "p1 removed p2");
    }

    void manuallyRestoredMajorityOfExportIsPreserved() {
        ShopFixture fixture;
        for (const RuleAction action : {RuleAction::Approve, RuleAction::Reject}) {
            fixture.importProducts();
            for (const char* target : {"p2", "p3", "p5"}) {
                fixture.addRule("p1", target, action);
            }
            fixture.publish();
        }
        fixture.shop.links[1] = {2, 3};
        fixture.importProducts();
        QCOMPARE(formatPreview(fixture.workspace), "");
    }

    void linkDeletedOnPlatformRequiresNewDecision() {
        ShopFixture fixture;
        for (const char* target : {"p2", "p3", "p5"}) {
            fixture.addRule("p1", target, RuleAction::Approve);
        }
        fixture.publish();
        std::erase(fixture.shop.links[1], 3);
        fixture.importProducts();
        QCOMPARE(formatPreview(fixture.workspace), "");
        fixture.addRule("p1", "p3", RuleAction::Pin);
        QCOMPARE(formatPreview(fixture.workspace), "p1 added p3");
    }

    void unconfirmedExportIsRepeatedWithRemovalsPreviewed() {
        ShopFixture fixture;
        fixture.addRule("p1", "p2", RuleAction::Approve);
        fixture.addRule("p4", "p5", RuleAction::Approve);
        exportTo(fixture.workspace, {"shopify"}, fixture.tempDir / "links.csv");
        fixture.addRule("p1", "p2", RuleAction::Reject);
        QCOMPARE(formatPreview(fixture.workspace), "p1 removed p2, p4 added p5");
    }

    void exportLoadedAfterNextImportIsDetected() {
        ShopFixture fixture;
        for (const char* target : {"p2", "p3", "p5"}) {
            fixture.addRule("p1", target, RuleAction::Approve);
        }
        exportTo(fixture.workspace, {"shopify"}, fixture.tempDir / "links.csv");
        fixture.importProducts();
        fixture.shop.loadFile(readFile(fixture.tempDir / "links.csv"));
        fixture.importProducts();
        QCOMPARE(listRows(fixture.workspace, WorkspaceTable::Links, {3}), "goeswith goeswith goeswith");
    }

    void exportedFileCannotOverrideNewerImport() {
        ShopFixture fixture;
        fixture.addRule("p1", "p2", RuleAction::Approve);
        const Path file = fixture.tempDir / "links.csv";
        const Path restore = exportTo(fixture.workspace, {"shopify"}, file).restoreFiles.at(0);
        std::filesystem::last_write_time(file, std::filesystem::last_write_time(file) - std::chrono::seconds(5));
        fixture.shop.links[1] = {5};
        fixture.importProducts();
        QVERIFY(captureError([&] { importCatalog(fixture.workspace, {.items = file}); }).contains("is older than"));
        QVERIFY(captureError([&] { exportTo(fixture.workspace, {"csv"}, restore); }).contains("is a restore file"));
    }

    void partialImportRemovesNoLinkAndLimitsExportRows() {
        ShopFixture fixture;
        fixture.addRule("p1", "p9", RuleAction::Approve);
        fixture.publish();
        fixture.addRule("p9", "p1", RuleAction::Approve);
        const std::string products = fixture.shop.exportProducts();
        importCatalog(fixture.workspace,
                      {.items = fixture.tempDir.createFile("part.csv", products.substr(0, products.find("\np4,")))});
        QCOMPARE(formatPreview(fixture.workspace), "");
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::LinkSyncTest)
#include "link_sync_test.moc"
