#include "app/services/import/catalog_import.h"
#include "app/services/pack/workspace_pack.h"
#include "app/services/recommendation/customer_recommendations.h"
#include "app/services/review/edit_history.h"
#include "app/services/review/rule_edits.h"
#include "app/services/training/run_training.h"
#include "app/services/training/training_configs.h"
#include "app/services/workspace_tables.h"
#include "database/formats/file_io.h"
#include "tests/support/test_environment.h"

#include <QTest>

#include <format>

namespace goeswith {
namespace {

/// Returns the elements of `texts` that occur, ignoring case, in any file under `directory`.
QStringList findStoredTexts(const Path& directory, QStringList texts) {
    const QByteArray bytes = QByteArray::fromStdString(readAllFiles(directory)).toLower();
    texts.removeIf([&](const QString& text) { return !bytes.contains(text.toUtf8().toLower()); });
    return texts;
}

/// Copies a Shopify workspace in storage format 3. It has plaintext customer ids, two runs, a retired draft, and the
/// records of a Shopify export (p0 to p2) and of a CSV export (p3 to p4, p5 and p7). The link from p3 to p4 was then
/// added manually.
Path copyFormat3Workspace(const TemporaryDirectory& tempDir) {
    std::filesystem::copy(Path(GOESWITH_FIXTURES) / "workspaces/format-3-published", tempDir / "old",
                          std::filesystem::copy_options::recursive);
    std::filesystem::rename(tempDir / "old/lists.csv", tempDir / "lists.csv");
    return tempDir / "old";
}

} // namespace

class PrivacyTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void customerIdsAreHashedExceptShortNumbers() {
        const TemporaryDirectory tempDir;
        importCatalog(
            tempDir / "shop",
            {.files = {{getCasePath("customer-id-in-clear/orders.csv")},
                       {tempDir.createFile("more.csv", "order_id,customer_id,item_id\n8,123456,a\n9,7654321,a\n")}}});
        const QStringList ids{"Test Customer1", "Customer2",    "2025550103", "202-555-0104",
                              "test.customer5", "テスト　顧客", "7654321",    "123456"};
        QCOMPARE(findStoredTexts(tempDir / "shop", ids), QStringList{"123456"});
        const WorkspaceContext context(tempDir / "shop");
        for (const QString& id : ids) {
            QCOMPARE(context.getSnapshot()
                         .history.getInteractions(getCustomerIndex(context.getData(), id.toStdString()))
                         .size(),
                     1);
        }
    }

    void resultsAreIndependentOfSalt() {
        const TemporaryDirectory tempDir;
        std::string ratings = "customer_id,item_id,rating\n";
        for (int line = 0; line < 600; ++line) {
            ratings += std::format("user{},{},{}\n", line % 31, line % 23, 1 + line * line % 5);
        }
        std::vector<std::string> pseudonyms;
        QStringList results;
        for (const char* name : {"first", "second"}) {
            importCatalog(tempDir / name, {.interactions = tempDir.createFile("ratings.csv", ratings)});
            const WorkspaceContext context(tempDir / name);
            trainRun(context, makeTrainingConfig(context.getData(), "als-wr"), "run", {});
            pseudonyms.push_back(context.getSnapshot().history[0].id);
            results << runProgram({"evaluate", context.getDirectory(), "--run=run", "--json"}).standardOutput +
                           context.getData().getFingerprint().c_str();
        }
        QVERIFY(pseudonyms[0] != pseudonyms[1] && results[0].contains("rmse"));
        QCOMPARE(results[0], results[1]);
    }

    void migrationHashesIdsInDatabaseBackupAndModels() {
        const TemporaryDirectory tempDir;
        const Path workspace = copyFormat3Workspace(tempDir);
        QCOMPARE(findStoredTexts(workspace, {"shopper"}).size(), 1);
        const WorkspaceContext context(workspace);
        QCOMPARE(findStoredTexts(workspace, {"shopper"}), QStringList());
        const QRegularExpression lastDigits(R"((?<=\.\d\d)\d+)");
        QCOMPARE(runProgram({"recommend", workspace, "--run=neighbours", "--customer=shopper.3", "-k3"})
                     .standardOutput.remove(lastDigits),
                 QString::fromStdString(readFile(tempDir / "lists.csv")).remove(lastDigits));
    }

    void migrationKeepsLinksAndRetirementsAndIgnoresUnconfirmedExports() {
        const TemporaryDirectory tempDir;
        const Path workspace = copyFormat3Workspace(tempDir);
        QCOMPARE(listRows(workspace, WorkspaceTable::Links, {0, 2, 3}),
                 "p0,p1,hand-picked p0,p2,goeswith p3,p4,hand-picked");
        QVERIFY(listRows(workspace, WorkspaceTable::Items, {0, 5}).contains("p10,retired p11,retired"));
        QVERIFY(runProgram({"export", workspace, "--format=shopify"}).standardError.contains("fresh product export"));
        undoEdit(WorkspaceContext(workspace).getRuleRepository());
        QVERIFY(listRows(workspace, WorkspaceTable::Items, {0, 5}).contains("p10,offered p11,hidden"));
    }

    void orderExportLeaksNoPersonalColumns() {
        const TemporaryDirectory tempDir;
        const std::string file = getCasePath("order-export-read-as-customers/orders.csv");
        QVERIFY(
            captureError([&] { importCatalog(tempDir / "shop", {.files = {{file}}}); }).contains("--column item_id="));
        const ImportReport report =
            importCatalog(tempDir / "shop",
                          {.interactions = file,
                           .columns = {{"item_id", "item:sku"}, {"order_id", "increment_id"}, {"event", "status"}}});
        QCOMPARE(QList({report.orders, report.interactions, report.rejections.size()}), QList<std::size_t>({3, 6, 0}));
        importCatalog(tempDir / "shop", {.customers = file});
        importCatalog(tempDir / "shop", {.items = file, .columns = {{"id", "item:sku"}}});
        QCOMPARE(findStoredTexts(tempDir / "shop", {"1990-01-01", "XX00000", "192.0.2", "Customer1", "example.com"}),
                 QStringList());
    }

    void orderLinesImportCategoriesWithoutCustomerData() {
        const TemporaryDirectory tempDir;
        const std::string file = getCasePath("order-lines-with-category/sales.csv");
        importCatalog(tempDir / "shop", {.files = {{file}}});
        QCOMPARE(runProgram({"train", tempDir / "shop", "--refit"}).exitCode, 0);
        QCOMPARE(importCatalog(tempDir / "shop", {.items = file, .columns = {{"id", "Product ID"}}}).rejections.size(),
                 0);
        QCOMPARE(listRows(tempDir / "shop", WorkspaceTable::Items, {0, 2, 5}),
                 "P-1,Garden,offered P-2,Supplies,offered P-3,Supplies,offered P-4,Tools,offered");
        QCOMPARE(findStoredTexts(tempDir / "shop", {"Test Customer", "Testville", "postal_code"}), QStringList());
    }

    void contactListIsRejectedAndPersonalAttributesAreDropped() {
        const TemporaryDirectory tempDir;
        QVERIFY(captureError([&] {
                    importCatalog(tempDir / "shop",
                                  {.items = tempDir.createFile("people.csv", "id,name,email\n1,A B,a@example.com\n")});
                }).contains("lists people"));
        importCatalog(tempDir / "shop",
                      {.items = tempDir.createFile(
                           "items.csv", "id,category,phone model,customer rating,origin\n1,Cases,X1,4,192.0.2.7\n"),
                       .customers = tempDir.createFile("people.csv",
                                                       "customer_id,tier,since,host\n1,gold,1990-01-31,192.0.2.1\n")});
        importCatalog(tempDir / "shop", {.items = tempDir.createFile(
                                             "sales.csv", "sku,category,Email,Phone\n1,Cases,a@example.com,555\n")});
        const WorkspaceContext context(tempDir / "shop");
        QCOMPARE(listAttributeNames(context.getCatalog()),
                 std::vector<std::string>({"customer_rating", "phone_model"}));
        QCOMPARE(context.getSnapshot().history[0].attributes.size(), 1);
    }

    void packIncludesConfidentialAttributesOnlyOnRequest() {
        const TemporaryDirectory tempDir;
        const Path workspace = tempDir / "toy";
        importToyCatalog(tempDir, workspace);
        std::string attributes = "id,Unit cost,Supplier,Note\n";
        for (const Item& item : WorkspaceContext(workspace).getCatalog().getItems()) {
            attributes += item.id + ",31415.92,buyer@example.com,Ask sales@example.com for oak\n";
        }
        importCatalog(workspace, {.items = tempDir.createFile("attributes.csv", attributes)});
        QCOMPARE(runProgram({"train", workspace, "--name=run", "--set=epochs=1", "--set=ensemble=off"}).exitCode, 0);
        QCOMPARE(runProgram({"train", workspace, "--model=content-knn"}).exitCode, 0);
        const auto recommend = [](const Path& directory) {
            return runProgram({"recommend", directory, "--run=run", "--item=00.0.0", "--round-robin"}).standardOutput;
        };
        for (const bool includesConfidential : {false, true}) {
            const Path copy = tempDir / std::format("copy {}", includesConfidential);
            packWorkspace(WorkspaceContext(workspace).getFeatureProvider(), tempDir / "toy.goeswith",
                          {.includesConfidential = includesConfidential}, {});
            unpackWorkspace(tempDir / "toy.goeswith", copy);
            QCOMPARE(findStoredTexts(copy, {"31415", "example"}).size(), includesConfidential ? 2 : 0);
            QCOMPARE(recommend(copy).count('\n'), 11);
            QCOMPARE(recommend(copy), recommend(workspace));
        }
    }

    void packRejectsLegacyRunTrainedOnCostPrices() {
        const TemporaryDirectory tempDir;
        const WorkspaceContext context(copyFormat3Workspace(tempDir));
        QVERIFY(captureError([&] {
                    packWorkspace(context.getFeatureProvider(), tempDir / "old.goeswith", {.includesCustomers = true},
                                  {});
                }).contains("unit_cost"));
        QVERIFY(!std::filesystem::exists(tempDir / "old.goeswith"));
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::PrivacyTest)
#include "privacy_test.moc"
