#include "app/services/catalog_lookup.h"
#include "app/services/import/catalog_import.h"
#include "app/services/recommendation/customer_recommendations.h"
#include "app/services/review/category_edits.h"
#include "app/services/review/edit_history.h"
#include "app/services/review/rule_edits.h"
#include "app/workspace/workspace_context.h"
#include "database/formats/file_io.h"
#include "tests/support/platform_exports.h"
#include "tests/support/test_environment.h"

#include <QTest>

#include <format>

namespace goeswith {
namespace {

const Item& getItemById(const WorkspaceContext& context, const char* id) {
    return context.getCatalog()[getItemIndex(context.getCatalog(), id)];
}

QString formatLabels(const WorkspaceContext& context) {
    QStringList labels;
    for (const ItemPair& pair : context.getSnapshot().pairs) {
        labels << QString::fromStdString(context.getCatalog()[pair.seedItem].id + '>' +
                                         context.getCatalog()[pair.complement].id);
    }
    return labels.join(' ');
}

} // namespace

class PlatformImportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void everyPlatformImportsSameProducts_data() {
        QTest::addColumn<QByteArray>("file");
        for (const auto& [name, file] : {std::pair("shopify", shopifyProducts),
                                         {"woocommerce", wooProducts},
                                         {"magento", magentoProducts},
                                         {"google", googleFeed}}) {
            QTest::newRow(name) << QByteArray::fromStdString(file);
        }
    }
    void everyPlatformImportsSameProducts() {
        const QFETCH(QByteArray, file);
        const TemporaryDirectory tempDir;
        const ImportReport report =
            importCatalog(tempDir / "shop", {.files = {{tempDir.createFile("orders", shopifyOrders)},
                                                       {tempDir.createFile("export", file.toStdString())}}});
        QCOMPARE(report.items, 5);
        QCOMPARE(report.orders, 3);
        QCOMPARE(report.rejections.size(), 0);
        const WorkspaceContext context(tempDir / "shop");
        const bool isFeed = file.startsWith("<?xml");
        QCOMPARE(getItemById(context, "tee").title, "Tee");
        QCOMPARE(getItemById(context, "tee").price, 18);
        QCOMPARE(getItemById(context, "tee").stock.value_or(-1), isFeed ? -1 : 5);
        QVERIFY(getItemById(context, "tee").category.ends_with("Tops"));
        QCOMPARE(getItemById(context, "cap").title, "=Cap");
        QCOMPARE(getItemById(context, "cap").category, "Hats");
        QVERIFY(getItemById(context, "sock").isSoldOut() && !getItemById(context, "cap").isSoldOut());
        QCOMPARE(getItemById(context, "belt").status, isFeed ? ItemStatus::Offered : ItemStatus::Hidden);
        // Labels come from the platform's link and the one valid order, whose lines match by variant SKU and name.
        QCOMPARE(formatLabels(context), "sock>tee tee>cap tee>sock");
    }

    void personalDataIsNotStored() {
        const TemporaryDirectory tempDir;
        const ImportReport report = importCatalog(
            tempDir / "shop", {.items = tempDir.createFile("p.csv", shopifyProducts),
                               .interactions = tempDir.createFile("o.csv", shopifyOrders),
                               .customers = tempDir.createFile(
                                   "c.csv", "customer_id,Full name,Anschrift,age,tier\njo@example.com,Jo Bloggs,1 Long "
                                            "Lane,31,gold\n7,A B,2 Long Lane,40,gold\n8,C D,3 Long Lane,52,\n")});
        QCOMPARE(report.customers, 3);
        for (const auto& file : std::filesystem::recursive_directory_iterator(tempDir / "shop")) {
            const QByteArray bytes = QByteArray::fromStdString(readFile(file)).toLower();
            QVERIFY(!bytes.contains("example.com") && !bytes.contains("bloggs") && !bytes.contains("long lane"));
        }
        const WorkspaceContext context(tempDir / "shop");
        const CustomerIndex jo = getCustomerIndex(context.getData(), "Jo@Example.com");
        QCOMPARE(context.getSnapshot().history.getInteractions(jo).size(), 2);
        QCOMPARE(context.getSnapshot().history[jo].attributes.size(), 2);
    }

    void overlappingOrdersAreDeduplicatedAndRefundsRemoveThem() {
        const TemporaryDirectory tempDir;
        const ImportRequest request{.items = tempDir.createFile("p.csv", shopifyProducts),
                                    .interactions = tempDir.createFile("o.csv", shopifyOrders)};
        importCatalog(tempDir / "shop", request);
        const std::string fingerprint = WorkspaceContext(tempDir / "shop").getData().getFingerprint();
        importCatalog(tempDir / "shop", request);
        QCOMPARE(WorkspaceContext(tempDir / "shop").getData().getFingerprint(), fingerprint);
        importCatalog(
            tempDir / "shop",
            {.interactions = tempDir.createFile(
                 "later.csv", QString::fromStdString(shopifyOrders).replace("paid", "voided").toStdString())});
        QCOMPARE(formatLabels(WorkspaceContext(tempDir / "shop")), "tee>cap");
    }

    void ordersCreatePlaceholderItems() {
        const TemporaryDirectory tempDir;
        QCOMPARE(importCatalog(tempDir / "shop", {.items = tempDir.createFile("o.csv", shopifyOrders)}).items, 5);
        const ImportReport report =
            importCatalog(tempDir / "shop", {.items = tempDir.createFile("p.csv", shopifyProducts)});
        QCOMPARE(report.items, 5);
        QCOMPARE(report.missing.size(), 0);
        QCOMPARE(formatLabels(WorkspaceContext(tempDir / "shop")), "sock>tee tee>cap tee>sock");
    }

    void wooCommerceOrdersMatchByIdAndReturnsCancelPurchases() {
        const TemporaryDirectory tempDir;
        const ImportReport report = importCatalog(
            tempDir / "shop",
            {.items = tempDir.createFile("p.csv", wooProducts),
             .files = {{tempDir.createFile("o.csv",
                                           "order_id,status,order_date,line_item_1,line_item_2\n1,completed,16-05-2018 "
                                           "07:32:06,name:X|product_id:26|sku:|quantity:1,name:Y|sku:cap\n2,cancelled,,"
                                           "sku:bag,sku:sock\n3,completed,,sku:bag,name:Nope|sku:nope\n")},
                       {tempDir.createFile("lines.csv",
                                           "InvoiceNo,StockCode,Quantity,InvoiceDate,CustomerID\n9,sock,2,2020-01-01,"
                                           "5\n9,bag,1,2020-01-01,5\nC10,sock,-2,2020-01-09,5\n")}}});
        QCOMPARE(report.rejections.size(), 1);
        QCOMPARE(report.rejections[0].row, 4);
        QCOMPARE(formatLabels(WorkspaceContext(tempDir / "shop")), "bag>cap cap>bag tee>cap");
    }

    void missingProductsAreRetiredOnlyOnConfirmation() {
        const TemporaryDirectory tempDir;
        const std::string completeFile = tempDir.createFile("p.csv", shopifyProducts);
        importCatalog(tempDir / "shop", {.items = completeFile});
        const ImportReport report = importCatalog(
            tempDir / "shop",
            {.items = tempDir.createFile("q.csv", shopifyProducts.substr(0, shopifyProducts.find("bag,")))});
        QCOMPARE(report.missing, std::vector<std::string>{"bag"});
        QCOMPARE(getItemById(WorkspaceContext(tempDir / "shop"), "bag").status, ItemStatus::Offered);
        applyEdit(WorkspaceContext(tempDir / "shop").getRuleRepository(), makeRetireEdit(report.missing));
        QCOMPARE(getItemById(WorkspaceContext(tempDir / "shop"), "bag").status, ItemStatus::Retired);
        importCatalog(tempDir / "shop", {.items = tempDir.createFile("r.csv", shopifyProducts + '\n')});
        QCOMPARE(getItemById(WorkspaceContext(tempDir / "shop"), "bag").status, ItemStatus::Offered);
    }

    void everyTimestampFormatParsesToSameTime() {
        const TemporaryDirectory tempDir;
        std::string table = "customer_id,item_id,time\nother,a,13/02/2021\n";
        const std::array timestamps{
            "2021-02-03 16:30",  "2021-02-03T17:30:00.000+01:00",  "03/02/2021 4:30 PM", "3.2.21 16:30",
            "Feb 3, 2021 16:30", "3 February 2021 11:30:00 -0500", "1612369800",         "1612369800000",
            "44230.6875"};
        for (std::size_t index = 0; index < timestamps.size(); ++index) {
            table += std::format("u,{},\"{}\"\n", index, timestamps[index]);
        }
        QCOMPARE(
            importCatalog(tempDir / "shop", {.interactions = tempDir.createFile("t.csv", table + "u,x,31/02/2021\n")})
                .rejections.size(),
            1);
        const WorkspaceContext context(tempDir / "shop");
        QCOMPARE(std::ranges::count(context.getSnapshot().history.getInteractions(1), 1612369800, &Interaction::time),
                 std::ssize(timestamps));
        QVERIFY(captureError([&] {
                    importCatalog(tempDir / "shop", {.interactions = tempDir.createFile(
                                                         "u.csv", "customer_id,item_id,time\nu,a,03/02/2021\n")});
                }).contains("day or the month"));
    }

    void movieLensImportsWithoutHeaderAndSplitsSessionsAtGaps() {
        const TemporaryDirectory tempDir;
        importCatalog(
            tempDir / "shop",
            {.items = tempDir.createFile("movies.dat", "1::Caf\xe9 (1990)::Drama|War\n2::B::Drama\n3::C::War\n"),
             .interactions =
                 tempDir.createFile("ratings.dat", "7::1::5::1000000000\n7::2::3::1000000100\n7::3::4::1000090000\n"),
             .customers = tempDir.createFile("users.dat", "7::F::25::4::55117\n")});
        const WorkspaceContext context(tempDir / "shop");
        QCOMPARE(getItemById(context, "1").title, "Café (1990)");
        QCOMPARE(context.getSnapshot().baskets.getRowCount(), 2);
        QCOMPARE(context.getSnapshot().history.getInteractions(0)[1].rating, 3);
        QCOMPARE(context.getSnapshot().history[0].attributes.size(), 3);
    }

    void columnMappingIsInferredAndStored() {
        const TemporaryDirectory tempDir;
        const std::string file = tempDir.createFile("a.csv", "Artikel;Bezeichnung;Unit price (EUR)\n1;Lamp;9,50\n");
        QVERIFY(captureError([&] {
                    importCatalog(tempDir / "shop", {.files = {{file}}});
                }).contains("Artikel, Bezeichnung"));
        const TablePreview preview = previewImport(tempDir / "shop", file);
        QCOMPARE(preview.format, "");
        QVERIFY(std::ranges::count(preview.candidates.at(0).columns,
                                   std::pair<std::string, std::string>("price", "Unit price (EUR)")) == 1);
        importCatalog(tempDir / "shop",
                      {.files = {{file, "items", {{"id", "Artikel"}, {"price", "Unit price (EUR)"}}}}});
        importCatalog(
            tempDir / "shop",
            {.files = {{tempDir.createFile("b.csv", "Artikel;Bezeichnung;Unit price (EUR)\n2;Rug;20,00\n")}}});
        QCOMPARE(getItemById(WorkspaceContext(tempDir / "shop"), "2").price, 20);
    }

    void directoryCategoriesSupportTruncateMergeAndUndo() {
        const TemporaryDirectory tempDir;
        for (const char* image : {"Home/Lamps/red_lamp.png", "Home/Rugs/a.PNG", "Garden/a.png", ".trash/b.png"}) {
            tempDir.createFile(Path("photos") / image, makeSolidPng(0xff0000));
        }
        QCOMPARE(importCatalog(tempDir / "shop", makeImportRequest(tempDir / "photos")).categories, 3);
        QCOMPARE(getItemById(WorkspaceContext(tempDir / "shop"), "Home/Lamps/red_lamp").title, "red lamp");
        const auto category = [&] { return getItemById(WorkspaceContext(tempDir / "shop"), "Home/Rugs/a").category; };
        applyEdit(WorkspaceContext(tempDir / "shop").getRuleRepository(),
                  makeCategoryDepthEdit(WorkspaceContext(tempDir / "shop").getData(), 1));
        QCOMPARE(category(), "Home");
        const WorkspaceContext context(tempDir / "shop");
        applyEdit(context.getRuleRepository(), makeCategoryMergeEdit(context.getData(), {"Home", "Garden"}, "All"));
        QCOMPARE(importCatalog(tempDir / "shop", makeImportRequest(tempDir / "photos")).categories, 1);
        undoEdit(context.getRuleRepository());
        undoEdit(context.getRuleRepository());
        QCOMPARE(category(), "Home > Rugs");
        redoEdit(context.getRuleRepository());
        QCOMPARE(category(), "Home");
    }

    void uncategorizedItemsAreClusteredByTitle() {
        const TemporaryDirectory tempDir;
        std::string items = "id,title\n";
        for (int item = 0; item < 18; ++item) {
            items += std::format("{},{} no{}\n", item, std::array{"coffee mug", "wool scarf", "desk lamp"}.at(item % 3),
                                 item);
        }
        importCatalog(tempDir / "shop", {.items = tempDir.createFile("items.csv", items)});
        const WorkspaceContext before(tempDir / "shop");
        applyEdit(before.getRuleRepository(), makeClusteringEdit(before.getFeatureProvider(), {}));
        const WorkspaceContext context(tempDir / "shop");
        QCOMPARE(context.getCatalog().getCategoryCount(), 3);
        QCOMPARE(getItemById(context, "4").category, "scarf, wool");
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::PlatformImportTest)
#include "platform_import_test.moc"
