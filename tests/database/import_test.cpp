#include "app/services/import/catalog_import.h"
#include "app/services/review/edit_history.h"
#include "app/workspace/workspace_context.h"
#include "database/stores/workspace.h"
#include "tests/support/test_environment.h"

#include <QResource>
#include <QStringEncoder>
#include <QTest>

#include <bit>
#include <format>

namespace goeswith {
namespace {

std::string getFixturePath(const char* name) {
    return (Path(GOESWITH_FIXTURES) / name).string();
}

QString formatCatalog(const Path& workspace) {
    const WorkspaceContext context(workspace);
    std::string text;
    for (const Item& item : context.getCatalog().getItems()) {
        text += std::format("{}|{}|{}", item.id, item.title, item.price.value_or(-1));
        for (const auto& [name, value] : item.attributes) {
            text += std::format("|{}={}", name, value);
        }
        text += '\n';
    }
    for (const ItemPair& pair : context.getSnapshot().pairs) {
        text += std::format("{}>{}*{}\n", context.getCatalog()[pair.seedItem].id,
                            context.getCatalog()[pair.complement].id, pair.weight);
    }
    return QString::fromStdString(text);
}

QStringList formatRejections(const ImportReport& report) {
    QStringList lines;
    for (const RejectedRow& rejection : report.rejections) {
        lines << QString::fromStdString(std::format("{}: {}", rejection.row, rejection.cause));
    }
    return lines;
}

} // namespace

class ImportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void incrementalImportsUpdateTotals() {
        const TemporaryDirectory tempDir;
        const Path workspace = tempDir / "shop";
        importToyCatalog(tempDir, workspace);
        const auto importAndFormatTotals = [&](std::string ImportRequest::* table, const char* text) {
            ImportRequest request;
            request.*table = tempDir.createFile("more.csv", text);
            const ImportReport report = importCatalog(workspace, request);
            return QString::fromStdString(std::format("{} {} {} {} {} {} {}", report.added, report.items,
                                                      report.categories, report.pairs, report.sets, report.orders,
                                                      report.customers));
        };
        QCOMPARE(importAndFormatTotals(&ImportRequest::items, "id,category\na,LAMPS\nb,Beds\nc,\n"),
                 "3 303 4 0 700 0 0");
        QCOMPARE(importAndFormatTotals(&ImportRequest::pairs, "seed_id,complement_id\na,00.0.0\na,gone\n"),
                 "0 303 4 1 700 0 0");
        QCOMPARE(importAndFormatTotals(&ImportRequest::interactions, "order_id,customer_id,item_id\n1,k,a\n2,k,b\n"),
                 "0 303 4 1 700 2 1");
        applyEdit(WorkspaceContext(workspace).getRuleRepository(), {.sets = {{"mine", {"a", "b"}}}});
        QCOMPARE(importAndFormatTotals(&ImportRequest::items, "id,category\nb,Lamps\n"), "0 303 3 1 701 2 1");
    }

    void everyFileFormatImportsSameCatalog_data() {
        QTest::addColumn<QByteArray>("bytes");
        const QString clean = "id,title,price,room\n007,\"Café, table\",1250.5,a\n1.10,\"A \"\"big\"\" lamp\",,b\n";
        QTest::newRow("clean") << clean.toUtf8();
        QTest::newRow("UTF-16") << QByteArray(
            QStringEncoder(QStringEncoder::Utf16LE, QStringEncoder::Flag::WriteBom)(clean));
        QTest::newRow("European") << QByteArray(
            "\xef\xbb\xbfOur range\r\n\r\n Room ;PRICE;Title;ID;\r\na;1.250,50 €;Café, table;007;\r\n;;;;\r\n"
            "b;N/A;A \"big\" lamp;1.10\r\n\r\n");
        QTest::newRow("tabs") << QByteArray(
            "SKU\tName\tPrice\tRoom\n007\tCafé, table\t$1,250.50\ta\n1.10\tA \"big\" lamp\t\tb");
        for (const char* name : {"items.csv.gz", "items.jsonl", "items.parquet", "items.xlsx"}) {
            QTest::newRow(name) << QByteArray::fromStdString(readFile(getFixturePath(name)));
        }
    }

    void everyFileFormatImportsSameCatalog() {
        const QFETCH(QByteArray, bytes);
        const TemporaryDirectory tempDir;
        QCOMPARE(formatRejections(
                     importCatalog(tempDir / "shop", {.items = tempDir.createFile("table", bytes.toStdString())})),
                 QStringList());
        QCOMPARE(formatCatalog(tempDir / "shop"), "007|Café, table|1250.5|room=a\n1.10|A \"big\" lamp|-1|room=b\n");
    }

    void invalidRowsAreReportedAndValidRowsKept() {
        const TemporaryDirectory tempDir;
        const ImportReport report = importCatalog(
            tempDir / "shop",
            {.items = tempDir.createFile(
                 "items.csv",
                 "id,title,price\na,A,1\n\n,B,2\nc,C,cheap\na,Other,1\nd,D,4,5\ne,E,\"1,250\"\nf,F,-1\ng,G\n"),
             .pairs = tempDir.createFile("pairs.csv", "seed_id,complement_id\na,g\na,x\na,a\na,g\n"),
             .split = tempDir.createFile("split.csv", "item_id,part\na,TEST\ng,later\n")});
        QCOMPARE(formatRejections(report),
                 QStringList({"4: The id is empty.", "5: The price \"cheap\" is not a number.",
                              "6: The id \"a\" is already in row 2, with other values.",
                              "7: The header has 3 cells and this row has 4.",
                              ("8: The price \"1,250\" has an ambiguous separator, which may mark decimals or "
                               "thousands. Write it with two decimals."),
                              "9: The price -1 is negative.", "3: The complement_id \"x\" is not in the catalog.",
                              "4: An item cannot be its own complement.",
                              "3: The part \"later\" is not train, validation or test."}));
        QCOMPARE(formatCatalog(tempDir / "shop"), "a|A|1\ng|G|-1\na>g*2\n");
    }

    void parsesLocalizedNumbersAndSkipsTotalRow() {
        const TemporaryDirectory tempDir;
        const ImportReport report = importCatalog(
            tempDir / "shop",
            {.items = tempDir.createFile(
                 "items.csv", "id;category;price;stock\na;Lamps;1,5;1.200\nb;LAMPS;2;3\nTotal;;3,5;1.203\n")});
        QCOMPARE(formatRejections(report), QStringList{"4: The row is a total, not an item."});
        QCOMPARE(report.categories, 1);
        QCOMPARE(WorkspaceContext(tempDir / "shop").getCatalog()[0].stock.value_or(0), 1200);
    }

    void invalidFileRollsBackImport_data() {
        QTest::addColumn<QByteArray>("sets");
        QTest::addColumn<QString>("cause");
        QTest::newRow("empty") << QByteArray() << "The file is empty";
        QTest::newRow("column") << QByteArray("look,item_id\n1,a\n") << "--column set_id=THEIRS";
        QTest::newRow("no usable row") << QByteArray("set_id,item_id\n1,x\n") << "Row 2: The item_id \"x\"";
        QTest::newRow("quote") << QByteArray("set_id,item_id\n1,a\n\"1,a\n2,a\n") << "Row 3 opens a quote";
        QTest::newRow("Latin-1") << QByteArray("set_id,item_id\n1,a\n\xe9t\xe9,a\n") << "Row 3 is not UTF-8";
    }

    void invalidFileRollsBackImport() {
        const QFETCH(QByteArray, sets);
        const QFETCH(QString, cause);
        const TemporaryDirectory tempDir;
        const ImportRequest request{.items = tempDir.createFile("new.csv", "id,title\na,New\nb,New\n"),
                                    .sets = tempDir.createFile("sets.csv", sets.toStdString())};
        importCatalog(tempDir / "shop", {.items = tempDir.createFile("old.csv", "id,title\na,Old\n")});
        const QString message = captureError([&] { importCatalog(tempDir / "shop", request); });
        QVERIFY2(message.contains("sets.csv") && message.contains(cause), qPrintable(message));
        QCOMPARE(formatCatalog(tempDir / "shop"), "a|Old|-1\n");
        QCOMPARE(captureError([&] { importCatalog(tempDir / "fresh", request); }), message);
        QVERIFY(!std::filesystem::exists(tempDir / "fresh"));
    }

    void importIsIdempotentAndUpdatesArePartial() {
        const TemporaryDirectory tempDir;
        const ImportRequest request{tempDir.createFile("items.csv", "Article,title,price,size\na,A,1,S\nb,B,2,M\n"),
                                    tempDir.createFile("pairs.csv", "seed_id,complement_id,weight\na,b,3\n"),
                                    tempDir.createFile("sets.csv", "set_id,item_id\n1,a\n1,b\n1,b\n"),
                                    tempDir.createFile("split.csv", "item_id,part\na,test\nb,validation\n"),
                                    "",
                                    "",
                                    "",
                                    "",
                                    {},
                                    {{"id", "article"}}};
        importCatalog(tempDir / "shop", request);
        const std::string fingerprint = WorkspaceContext(tempDir / "shop").getData().getFingerprint();
        importCatalog(tempDir / "shop", request);
        QCOMPARE(WorkspaceContext(tempDir / "shop").getData().getFingerprint(), fingerprint);
        importCatalog(tempDir / "shop", {.items = tempDir.createFile("prices.csv", "id,price\na,9\n")});
        QCOMPARE(formatCatalog(tempDir / "shop"), "a|A|9|size=S\nb|B|2|size=M\na>b*4\nb>a*1\n");
        QCOMPARE(WorkspaceContext(tempDir / "shop").getCatalog()[0].split, DataSplit::Test);
    }

    void importsFeaturesFromNpyAndParquet() {
        for (const char* name : {"features.npy", "features.parquet"}) {
            const TemporaryDirectory tempDir;
            QCOMPARE(importCatalog(tempDir / "shop",
                                   {.items = getFixturePath("items.csv.gz"), .features = getFixturePath(name)})
                         .features,
                     2);
            const WorkspaceContext context(tempDir / "shop");
            QCOMPARE(context.getData().getDefaultBackbone(), importedBackboneName);
            QVERIFY(
                std::ranges::equal(context.getFeatureProvider().getFeatures(importedBackboneName)->matrix.getValues(),
                                   std::array{1, 2, 3, 4, 5, 6}));
        }
        const TemporaryDirectory tempDir;
        QVERIFY(captureError([&] {
                    importCatalog(tempDir / "shop", {.items = tempDir.createFile("one.csv", "id\na\n"),
                                                     .features = getFixturePath("features.npy")});
                }).contains("has 2 rows, and the items table has 1"));
    }

    void importsFloat16Features() {
        std::string bytes("\x93NUMPY\x01\x00\x76\x00", 10);
        bytes += std::format("{:117}\n", "{'descr': '<f2', 'fortran_order': False, 'shape': (2, 3), }");
        // The last two values are the largest finite and the smallest subnormal float16.
        constexpr std::array<std::uint16_t, 6> encodings{0x3c00, 0xc100, 0x0000, 0x3555, 0x7bff, 0x0001};
        constexpr std::array expected{1.0F, -2.5F, 0.0F, 0x1.554p-2F, 65504.0F, 0x1p-24F};
        bytes.append_range(std::bit_cast<std::array<char, sizeof encodings>>(encodings));
        const TemporaryDirectory tempDir;
        importCatalog(tempDir / "shop", {.items = tempDir.createFile("items.csv", "id\na\nb\n"),
                                         .features = tempDir.createFile("features.npy", bytes)});
        const WorkspaceContext context(tempDir / "shop");
        QVERIFY(std::ranges::equal(context.getFeatureProvider().getFeatures(importedBackboneName)->matrix.getValues(),
                                   expected));
    }

    void amazonMetadataOfEveryReleaseImports() {
        const TemporaryDirectory tempDir;
        const ImportReport report = importCatalog(tempDir / "shop", {.items = getFixturePath("amazon.json")});
        QCOMPARE(formatRejections(report), QStringList{"4: The line is not a valid record."});
        QCOMPARE(report.categories, 3);
        QCOMPARE(formatCatalog(tempDir / "shop"),
                 "01|Tom's \"best\" café|2.5\n02|Two|1250|brand=X\n03|Three|-1\n01>02*1\n02>01*1\n02>03*1\n");
    }

    void amazonPresetsDropAndMergeCategories() {
        const TemporaryDirectory tempDir;
        std::string lines;
        for (int index = 0; index < 120; ++index) {
            const char* path = index < 55    ? "\"Big\""
                               : index < 85  ? "\"Mid\", \"One\""
                               : index < 117 ? "\"Mid\", \"Two\""
                                             : "\"Tiny\"";
            lines += std::format("{{\"asin\": \"{}\", \"category\": [\"Top\", {}], \"price\": \"{}\", "
                                 "\"imageURLHighRes\": [\"http://127.0.0.1/{}\"]}}"
                                 "\n",
                                 index, path, index < 2 ? "" : "$1.00", index);
        }
        const auto importAndCount = [&](const std::string& preset) {
            const ImportReport report = importCatalog(
                tempDir / ("shop" + preset), {.items = tempDir.createFile("meta.json", lines), .preprocess = preset});
            return QList{report.items, report.categories};
        };
        QCOMPARE(importAndCount(""), QList<std::size_t>({120, 4}));
        QCOMPARE(importAndCount("paper"), QList<std::size_t>({117, 3}));
        QCOMPARE(importAndCount("authors"), QList<std::size_t>({118, 3}));
        QVERIFY(WorkspaceContext(tempDir / "shopauthors").getCatalog().findCategory("Top > Mid") != noCategory);
    }

    void olderFormatIsMigratedAndNewerRejected() {
        const TemporaryDirectory tempDir;
        std::filesystem::create_directory(tempDir / "shop");
        Connection old(Workspace::getDatabaseFile(tempDir / "shop"));
        old.execute(QResource(":/migrations/001_catalog.sql").uncompressedData().toStdString() +
                    "INSERT INTO items (id, title, part) VALUES ('a', 'Kept', 0); PRAGMA user_version = 1");
        QCOMPARE(formatCatalog(tempDir / "shop"), "a|Kept|-1\n");
        QCOMPARE(old.queryInteger("SELECT count(*) FROM sqlite_schema WHERE name = 'runs'"), 1);
        QCOMPARE(Connection(tempDir / "shop/format-1.backup.sqlite").queryInteger("SELECT count(*) FROM items"), 1);
        old.execute("PRAGMA user_version = 99");
        QVERIFY(captureError([&] { formatCatalog(tempDir / "shop"); }).contains("has format 99"));
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::ImportTest)
#include "import_test.moc"
