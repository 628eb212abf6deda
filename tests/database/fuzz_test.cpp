#include "app/services/import/catalog_import.h"
#include "app/services/pack/workspace_pack.h"
#include "app/workspace/workspace_context.h"
#include "core/util/error.h"
#include "core/util/random.h"
#include "database/formats/file_io.h"
#include "database/formats/zip_archive.h"
#include "tests/support/platform_exports.h"
#include "tests/support/test_environment.h"

#include <QTest>

namespace goeswith {
namespace {

/// GOESWITH_FUZZ sets the number of mutants per sample.
int getMutantCount() {
    return static_cast<int>(qEnvironmentVariableIntegerValue("GOESWITH_FUZZ").value_or(40));
}

std::string mutateBytes(std::string bytes, Random& random) {
    static const std::vector<std::string> tokens{"\"",
                                                 ",",
                                                 ";",
                                                 "\n",
                                                 "\r",
                                                 "\t",
                                                 "|",
                                                 "::",
                                                 "{",
                                                 "}",
                                                 "[",
                                                 "]",
                                                 "<",
                                                 ">",
                                                 "'",
                                                 "\\",
                                                 "=",
                                                 ":",
                                                 "-",
                                                 ".",
                                                 "nan",
                                                 "1e999",
                                                 "-1",
                                                 "0",
                                                 "99999999999999999999",
                                                 "\xff",
                                                 "\xef\xbb\xbf",
                                                 std::string(1, '\0'),
                                                 "id:",
                                                 "&amp;",
                                                 "\\u"};
    for (std::size_t remainingCount = 1 + random.nextIndex(4); remainingCount > 0 && !bytes.empty(); --remainingCount) {
        const std::size_t index = random.nextIndex(bytes.size());
        const std::size_t length = 1 + random.nextIndex(12);
        switch (random.nextIndex(6)) {
        case 0:
            bytes[index] = static_cast<char>(random.nextIndex(256));
            break;
        case 1:
            bytes.erase(index, length);
            break;
        case 2:
            bytes.insert(index, bytes.substr(random.nextIndex(bytes.size()), 8 * length));
            break;
        case 3:
            bytes.resize(std::max(index, random.nextIndex(bytes.size())));
            break;
        default:
            bytes.replace(index, random.nextIndex(2) * length, random.sampleElement(tokens));
        }
    }
    return bytes;
}

std::string readFixture(const char* name) {
    return readFile(Path(GOESWITH_FIXTURES) / name);
}

/// Calls `read` on mutants of `sample`. Fails if it rejects `sample` or throws anything other than InputError.
void fuzzReader(const std::string& sample, const std::function<void(const std::string&)>& read) {
    QCOMPARE(captureError([&] { read(sample); }), "");
    for (int randomSeed = 0; randomSeed < getMutantCount(); ++randomSeed) {
        Random random(randomSeed);
        const std::string mutant = mutateBytes(sample, random);
        try {
            read(mutant);
        } catch (const InputError& error) {
            QVERIFY(!std::string_view(error.what()).empty());
        } catch (const std::exception& error) {
            QFAIL(qPrintable(QString("Mutant %1: %2").arg(randomSeed).arg(error.what())));
        }
    }
}

} // namespace

/// A corrupt file must be imported or rejected with InputError, and the workspace must remain loadable.
class FuzzTest : public QObject {
    Q_OBJECT

    TemporaryDirectory tempDir_;

    void importAndOpen(const ImportRequest& request) const {
        std::filesystem::remove_all(tempDir_ / "shop");
        std::filesystem::copy(tempDir_ / "base", tempDir_ / "shop");
        importCatalog(tempDir_ / "shop", request);
        QCOMPARE(captureError([&] { WorkspaceContext(tempDir_ / "shop").getData().getAdvice(); }), "");
    }

private Q_SLOTS:
    void initTestCase() {
        importCatalog(tempDir_ / "base", {.files = {{tempDir_.createFile("products.csv", shopifyProducts)},
                                                    {Path(GOESWITH_FIXTURES) / "items.xlsx"}}});
    }

    void mutatedTablesAreReadOrRejected_data() {
        QTest::addColumn<QByteArray>("sample");
        for (const auto& [name, bytes] : std::initializer_list<std::pair<const char*, std::string>>{
                 {"shopify.csv", shopifyProducts},
                 {"shopify-orders.csv", shopifyOrders},
                 {"woo.csv", wooProducts},
                 {"magento.csv", magentoProducts},
                 {"google.xml", googleFeed},
                 {"amazon.json", readFixture("amazon.json")},
                 {"items.jsonl", readFixture("items.jsonl")},
                 {"items.csv.gz", readFixture("items.csv.gz")},
                 {"items.parquet", readFixture("items.parquet")},
                 {"items.csv",
                  "Report\n\nid;title;price;stock\na;\"A; b\";1.250,50 €;3\nb;B;N/A;\nTotal;;1.250,50;3\n"},
                 {"pairs.csv", "seed_id,complement_id,weight\ntee,cap,2\ncap,bag,0.5\n"},
                 {"lines.csv", "customer_id,item_id,time,quantity,rating\nu,tee,13/05/2025 "
                               "10:00,1,4\nv,cap,2025-05-11T09:55:16Z,-1,3.5\nu,bag,\"May 3, 2025 4:05 PM\",2,1\n"},
                 {"impressions.csv", "item_id,click,propensity\ntee,1,0.25\ncap,0,0.75\n"},
                 {"ratings.dat", "1::007::5::978300760\n1::cap::3::978302109\n"}}) {
            QTest::newRow(name) << QByteArray::fromStdString(bytes);
        }
    }

    void mutatedTablesAreReadOrRejected() {
        const QFETCH(QByteArray, sample);
        fuzzReader(sample.toStdString(), [&](const std::string& bytes) {
            importAndOpen({.files = {{tempDir_.createFile(QTest::currentDataTag(), bytes)}}});
        });
    }

    /// The worksheet is mutated before compression; otherwise the ZIP checksum would reject every mutant.
    void mutatedWorksheetsAreReadOrRejected() {
        std::filesystem::create_directory(tempDir_ / "book");
        extractZip(Path(GOESWITH_FIXTURES) / "items.xlsx", tempDir_ / "book");
        const Path sheet = tempDir_ / "book/xl/worksheets/sheet2.xml";
        fuzzReader(readFile(sheet), [&](const std::string& bytes) {
            ZipWriter workbook(tempDir_ / "book.xlsx");
            for (const auto& part : std::filesystem::recursive_directory_iterator(tempDir_ / "book")) {
                if (part.is_regular_file()) {
                    workbook.addEntry(part.path().lexically_relative(tempDir_ / "book"),
                                      part.path() == sheet ? bytes : readFile(part));
                }
            }
            workbook.commit();
            importAndOpen({.items = tempDir_ / "book.xlsx"});
        });
    }

    void mutatedFeatureFilesAreReadOrRejected() {
        for (const char* name : {"features.npy", "features.parquet"}) {
            fuzzReader(readFixture(name), [&](const std::string& bytes) {
                importAndOpen(
                    {.items = Path(GOESWITH_FIXTURES) / "items.csv.gz", .features = tempDir_.createFile(name, bytes)});
            });
        }
    }

    void mutatedTensorFilesAreReadOrRejected() {
        SafetensorsFile file(Json{{"ids", {"a", "b"}}});
        file.setMatrix("first", Matrix(2, 3));
        file.setMatrix("second", Matrix(1, 1));
        fuzzReader(file.serialize(),
                   [](const std::string& bytes) { SafetensorsFile::parse(bytes).getMatrix("first"); });
    }

    void mutatedPacksAreReadOrRejected() {
        packWorkspace(WorkspaceContext(tempDir_ / "base").getFeatureProvider(), tempDir_ / "base.goeswith",
                      {.includesCustomers = true}, {});
        fuzzReader(readFile(tempDir_ / "base.goeswith"), [&](const std::string& bytes) {
            std::filesystem::remove_all(tempDir_ / "unpacked");
            unpackWorkspace(tempDir_.createFile("mutant.goeswith", bytes), tempDir_ / "unpacked");
        });
    }

    void oversizedInputIsRejected_data() {
        QTest::addColumn<QByteArray>("bytes");
        QTest::addColumn<QString>("cause");
        QTest::newRow("line") << "id,title\na," + QByteArray(17 << 20, 'x') << "limit";
        QTest::newRow("columns") << "id" + QByteArray(",x").repeated(2001) + "\na\n" << "columns";
        QTest::newRow("nested JSON") << R"({"id": "a", "x": )" + QByteArray(100'000, '[') + QByteArray(100'000, ']') +
                                            '}'
                                     << "deep";
        QTest::newRow("nested XML") << "<rss><item>" + QByteArray("<a>").repeated(100'000) << "deep";
    }

    void oversizedInputIsRejected() {
        const QFETCH(QByteArray, bytes);
        const QFETCH(QString, cause);
        const QString message =
            captureError([&] { importAndOpen({.items = tempDir_.createFile("large", bytes.toStdString())}); });
        QVERIFY2(message.contains(cause), qPrintable(message.left(300)));
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::FuzzTest)
#include "fuzz_test.moc"
