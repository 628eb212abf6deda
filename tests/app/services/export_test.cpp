#include "app/services/import/catalog_import.h"
#include "app/services/publishing/export_links.h"
#include "app/services/publishing/export_text.h"
#include "app/services/publishing/export_writer.h"
#include "app/services/review/edit_history.h"
#include "app/services/review/review.h"
#include "app/services/review/rule_edits.h"
#include "app/services/training/run_training.h"
#include "app/services/training/training_configs.h"
#include "app/services/workspace_tables.h"
#include "core/evaluation/protocol.h"
#include "core/util/random.h"
#include "database/formats/file_io.h"
#include "database/stores/workspace.h"
#include "tests/support/platform_exports.h"
#include "tests/support/shop_fixture.h"

#include <QTest>

#include <format>

namespace goeswith {
namespace {

QString readText(const Path& file) {
    return QString::fromStdString(readFile(file));
}

} // namespace

class ExportTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void exportRoundTripsAndRestoreFileRevertsIt_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QString>("lines");
        QTest::newRow("shopify") << QByteArray::fromStdString(shopifyProducts)
                                 << "\ncap,=Cap,Title,Default Title,tee\ntee,Tee,Size,S,bag; cap; gone\ntee,,,M,\n";
        QTest::newRow("woocommerce") << QByteArray::fromStdString(wooProducts)
                                     << "Do not import,ID,Cross-sells\ntee,23,id:20\ntee,20,\"id:26, id:23, gone\"\n";
        QTest::newRow("magento") << QByteArray::fromStdString(magentoProducts) << "\ntee,\"bag,cap,gone\",\"1,2,3\"\n";
        QTest::newRow("google")
            << QByteArray::fromStdString(googleFeed)
            << "\n0010\toften_bought_with:id:bag,often_bought_with:id:cap,often_bought_with:id:gone\n"
               "TEE-M\toften_bought_with:id:bag\n";
    }
    void exportRoundTripsAndRestoreFileRevertsIt() {
        const QFETCH(QByteArray, file);
        const QFETCH(QString, lines);
        const TemporaryDirectory tempDir;
        const Path workspace = tempDir / "shop";
        const ExportOptions options{QTest::currentDataTag()};
        const auto listLinks = [&] {
            return listRows(workspace, WorkspaceTable::Links, {0, 2, 3}).remove("often_bought_with:id:");
        };
        importCatalog(workspace, {.items = tempDir.createFile("export", file.toStdString())});
        const WorkspaceContext context(workspace);
        addPairRule(context, "tee", "sock", RuleAction::Approve);
        addPairRule(context, "tee", "bag", RuleAction::Pin);
        addPairRule(context, "cap", "tee", RuleAction::Approve);
        const Path restore = exportTo(workspace, options, tempDir / "out.csv").restoreFiles.at(0);
        QVERIFY2(readText(tempDir / "out.csv").endsWith(lines), qPrintable(readText(tempDir / "out.csv")));

        QCOMPARE(importCatalog(workspace, {.items = (tempDir / "out.csv").string()}).missing.size(), 0);
        QCOMPARE(listLinks(), "cap,tee,goeswith tee,bag,goeswith tee,cap,hand-picked tee,gone,hand-picked");
        // An equal fingerprint means that no product field changed and no exported link became a label.
        QCOMPARE(WorkspaceContext(workspace).getData().getFingerprint(), context.getData().getFingerprint());

        addPairRule(context, "tee", "cap", RuleAction::Reject);
        addPairRule(context, "cap", "tee", RuleAction::None);
        exportTo(workspace, options, tempDir / "next.csv");
        importCatalog(workspace, {.items = (tempDir / "next.csv").string()});
        QCOMPARE(listLinks(), "tee,bag,goeswith tee,gone,hand-picked");

        importCatalog(workspace, {.items = restore.string()});
        QCOMPARE(listLinks(), "tee,cap,hand-picked tee,gone,hand-picked");
    }

    void filtersAndLimitsPreserveManualLinks() {
        const TemporaryDirectory tempDir;
        std::string products = shopifyProducts;
        for (int number = 0; number < 12; ++number) {
            products += std::format("x{0},X{0},,,,Hats,Title,Default Title,,,,,99,,active,\n", number);
        }
        importCatalog(tempDir / "shop", {.items = tempDir.createFile("p.csv", products)});
        const WorkspaceContext context(tempDir / "shop");
        applyEdit(context.getRuleRepository(), makeFiltersEdit(context.getCatalog(), {.minPrice = 50}));
        applyEdit(context.getRuleRepository(),
                  makeRulesEdit(context.getCatalog(), {{RuleScope::Categories, "Tops", "Hats", RuleAction::Hide}}));
        addPairRule(context, "tee", "belt", RuleAction::Pin);
        addPairRule(context, "tee", "sock", RuleAction::Approve);
        for (int number = 0; number < 12; ++number) {
            addPairRule(context, "tee", std::format("x{}", number).c_str(), RuleAction::Approve);
        }
        const LinkChangeSet changeSet = planChanges(tempDir / "shop", {"shopify"});
        QCOMPARE(summarizeChanges(changeSet), "1 product: 8 links added, 0 removed and 2 kept.");
        QCOMPARE(changeSet.changes.at(0).after.back().text, "x7");
        QVERIFY(describeExportWarnings(changeSet).at(0).starts_with("4 links are left out"));
    }

    void unreviewedLinksPersistAndOptionIsStoredPerFormat() {
        ShopFixture fixture;
        const std::string workspace = fixture.workspace;
        const std::string file = fixture.tempDir / "links.csv";
        std::string sets = "set_id,item_id\n";
        for (int number = 1; number <= 12; ++number) {
            sets += std::format("1,p{0}\n2,p{0}\n", number);
        }
        importCatalog(workspace, {.sets = fixture.tempDir.createFile("sets.csv", sets)});
        QCOMPARE(runProgram({"train", workspace, "--model=popularity", "--refit"}).exitCode, 0);
        QCOMPARE(runProgram({"export", workspace, "--format=shopify", "--unreviewed", "--out", file}).exitCode, 0);
        QVERIFY(!loadExportOptions(WorkspaceContext(workspace).getData(), "csv").includesUnreviewed);
        fixture.shop.loadFile(readFile(file));
        fixture.shop.products[13] = {.code = "p13", .title = "New", .category = "Kind 1", .price = 1, .stock = 1};
        fixture.importProducts();
        QCOMPARE(runProgram({"export", workspace, "--format=shopify"}).standardOutput.count("\np13,New,added,"), 8);
        QVERIFY(runProgram({"export", workspace, "--format=shopify", "--no-unreviewed", "--out", file})
                    .standardOutput.contains("up to date"));
        QCOMPARE(readText(file).count('\n'), 1);
        QVERIFY(!loadExportOptions(WorkspaceContext(workspace).getData(), "shopify").includesUnreviewed);
    }

    void unknownLinksRequireAssumeNoLinksUntilLinksAreImported() {
        ShopFixture fixture;
        const std::vector<std::string> command{"export", fixture.workspace, "--format=shopify", "--out",
                                               fixture.tempDir / "links.csv"};
        fixture.importProducts(false);
        fixture.addRule("p1", "p2", RuleAction::Approve);
        const ProcessResult rejectedResult = runProgram(command);
        QCOMPARE(rejectedResult.exitCode, 2);
        QVERIFY(rejectedResult.standardError.contains("Search & Discovery") &&
                rejectedResult.standardError.contains("--assume-no-links"));
        QVERIFY(!std::filesystem::exists(fixture.tempDir / "links.csv"));
        fixture.publish({.format = "shopify", .assumesNoLinks = true});

        fixture.shop.products[2].code = "renamed";
        fixture.importProducts(false);
        fixture.addRule("p1", "p3", RuleAction::Approve);
        QCOMPARE(runProgram(command).exitCode, 0);
        QVERIFY(readText(fixture.tempDir / "links.csv").endsWith(",renamed; p3\n"));
        QVERIFY(readText(fixture.tempDir / "links.restore-2.csv").endsWith(",renamed\n"));

        fixture.shop.links[7] = {8};
        fixture.importProducts();
        fixture.importProducts(false);
        QCOMPARE(runProgram(command).exitCode, 2);
    }

    void exportRequiresRecentImportAndUnchangedWorkspace() {
        ShopFixture fixture;
        fixture.addRule("p1", "p2", RuleAction::Approve);
        Workspace(fixture.workspace).setSetting("import times", {{"shopify", std::time(nullptr) - 3 * 86'400}});
        QVERIFY(captureError([&] { fixture.publish(); }).contains("fresh product export"));
        fixture.shop.products[1].stock = 2;
        fixture.importProducts();
        undoEdit(WorkspaceContext(fixture.workspace).getRuleRepository());
        QVERIFY(planChanges(fixture.workspace, {"shopify"}).refusal.has_value());
        redoEdit(WorkspaceContext(fixture.workspace).getRuleRepository());
        QVERIFY(!planChanges(fixture.workspace, {"shopify"}).refusal.has_value());
        const WorkspaceContext stale(fixture.workspace);
        const LinkChangeSet changeSet = planChanges(fixture.workspace, {"shopify"});
        fixture.shop.links[1] = {9};
        fixture.importProducts();
        QVERIFY(captureError([&] {
                    writeExport(stale.getData(), changeSet, fixture.tempDir / "links.csv");
                }).contains("has changed"));
    }

    void exportOmitsSoldOutFreeAndDeletedProducts() {
        ShopFixture fixture;
        for (const char* other : {"p2", "p3", "p5", "p6"}) {
            fixture.addRule("p1", other, RuleAction::Pin);
        }
        fixture.addRule("p5", "p1", RuleAction::Pin);
        fixture.shop.products[2].stock = 0;
        fixture.shop.products[3].price = 0;
        fixture.shop.products.erase(5);
        fixture.importProducts();
        QCOMPARE(formatPreview(fixture.workspace), "p1 added p6");
        QCOMPARE(formatPreview(fixture.workspace, {"csv"}), "p1 added p6");
    }

    void shopifyRequiresShopifyImportAndTitle() {
        const TemporaryDirectory tempDir;
        importCatalog(tempDir / "shop",
                      {.items = tempDir.createFile("items.csv", "id,title,category\ntee,Tee,A\nbag,Bag,B\n")});
        addPairRule(WorkspaceContext(tempDir / "shop"), "tee", "bag", RuleAction::Pin);
        const ExportOptions options{.format = "shopify", .assumesNoLinks = true};
        QVERIFY(captureError([&] {
                    exportTo(tempDir / "shop", options, tempDir / "links.csv");
                }).contains("No Shopify product export"));
        importCatalog(
            tempDir / "shop",
            {.items = tempDir.createFile(
                 "p.csv", QByteArray::fromStdString(shopifyProducts).replace("tee,Tee,", "tee,,").toStdString())});
        QVERIFY(planChanges(tempDir / "shop", options).changes.empty());
    }

    void shopifyFilesSplitAtProductBoundariesUnderSizeLimit() {
        const TemporaryDirectory tempDir;
        std::string products = "Handle,Title,Type,Option1 Name,Option1 Value,Variant Price\n";
        for (int number = 0; number < 20; ++number) {
            products +=
                std::format("p{0},Thing,Kind {0},Text,{1},1\np{0},,,,short,1\n", number, std::string(900'000, 'x'));
        }
        importCatalog(tempDir / "shop", {.items = tempDir.createFile("p.csv", products)});
        const WorkspaceContext context(tempDir / "shop");
        applyEdit(context.getRuleRepository(),
                  makeRulesEdit(context.getCatalog(), {{RuleScope::Item, "", "p0", RuleAction::Pin}}));
        const ExportedFiles files =
            exportTo(tempDir / "shop", {.format = "shopify", .assumesNoLinks = true}, tempDir / "links.csv");
        QCOMPARE(files.linkFiles, std::vector({tempDir / "links.csv", tempDir / "links.part2.csv"}));
        QCOMPARE(files.restoreFiles.size(), 2);
        QCOMPARE_LE(std::filesystem::file_size(files.linkFiles[0]), 15'000'000);
        QCOMPARE(parseCsv(readFile(files.linkFiles[0])).size(), 32);
        QCOMPARE(parseCsv(readFile(files.linkFiles[1])).size(), 6);
    }

    void matrixifyColumnsImportAsLinksAndAttributes() {
        const TemporaryDirectory tempDir;
        QCOMPARE(importCatalog(tempDir / "shop", {.files = {{getCasePath("matrixify-metafield-columns/products.csv")}}})
                     .links,
                 3);
        const WorkspaceContext context(tempDir / "shop");
        QCOMPARE(context.getCatalog()[0].getAttributeValue("description"), "For balconies");
        QCOMPARE(context.getCatalog()[0].getAttributeValue("material"), "Clay");
        addPairRule(context, "clay-pot", "watering-can", RuleAction::Pin);
        exportTo(tempDir / "shop", {"shopify"}, tempDir / "shop/links.csv");
        QVERIFY(readText(tempDir / "shop/links.csv").endsWith(",watering-can; potting-soil; seed-packet\n"));
        QVERIFY(readText(tempDir / "shop/links.restore.csv").endsWith(",potting-soil; seed-packet\n"));
    }

    void filtersMatchMultiValuedAttributes() {
        const TemporaryDirectory tempDir;
        importCatalog(
            tempDir / "shop",
            {.items = tempDir.createFile("items.csv", "id,category,tags,size\na,A,new,S|M\nb,B,summer|Clearance,M\n"
                                                      "c,B,\"clearance, sale\",M\nd,B,no clearance,M|L\ne,B,,L\n")});
        const WorkspaceContext context(tempDir / "shop");
        for (const char* target : {"b", "c", "d", "e"}) {
            addPairRule(context, "a", target, RuleAction::Approve);
        }
        QCOMPARE(runProgram({"filter", context.getDirectory(), "--not", "tags=clearance"}).exitCode, 0);
        QCOMPARE(formatPreview(context.getDirectory(), {"csv"}), "a added d, a added e");
        QCOMPARE(runProgram({"filter", context.getDirectory(), "--same", "size", "--is", "tags=sale"}).exitCode, 0);
        QCOMPARE(formatPreview(context.getDirectory(), {"csv"}), "a added c");
    }

    void plainFormatsRoundTripAndEscapeFormulas() {
        const TemporaryDirectory tempDir;
        for (const std::string format : {"csv", "xlsx", "json"}) {
            for (const char* workspace : {"from", "to"}) {
                importCatalog(tempDir / format / workspace,
                              {.items = tempDir.createFile(
                                   "items.csv", "id,title,category\n007,=1+1,A\n=b,\"<é, \"\"x\"\">\",B\nc,,C\n")});
            }
            Random random(format.size());
            const WorkspaceContext from(tempDir / format / "from");
            std::vector<Rule> rules{
                makeItemRule(from.getCatalog(), 0, 1, RuleAction::Pin),
                makeItemRule(from.getCatalog(), 1, random.nextBernoulli(0.5F) ? 0 : 2, RuleAction::Approve)};
            applyEdit(from.getRuleRepository(), makeRulesEdit(from.getCatalog(), rules));
            const Path file = tempDir / ("links." + format);
            exportTo(tempDir / format / "from", {format}, file);
            importCatalog(tempDir / format / "to", {.files = {{file.string()}}});
            QCOMPARE(WorkspaceContext(tempDir / format / "to").getSnapshot().pairs.size(), 2);
            QVERIFY(std::ranges::equal(WorkspaceContext(tempDir / format / "to").getSnapshot().pairs,
                                       WorkspaceContext(tempDir / format / "from").getSnapshot().approvedPairs, {},
                                       getPairKey, getPairKey));
        }
        QVERIFY(readFile(tempDir / "links.csv").contains("007,'=1+1,"));
    }

    void unreviewedLinksRequireRefitAndMatchReview() {
        const TemporaryDirectory tempDir;
        importToyCatalog(tempDir, tempDir / "toy");
        const auto context = std::make_shared<const WorkspaceContext>(tempDir / "toy");
        const Run scored = trainRun(*context, makeTrainingConfig(context->getData(), "popularity"), "", {});
        const Run refit =
            trainRun(*context, makeTrainingConfig(context->getData(), "popularity", Json::object(), 1, true), "", {});
        QVERIFY(captureError([&] {
                    planExport(context, {.format = "csv", .includesUnreviewed = true}, &scored, {});
                }).contains("--refit"));
        QVERIFY(planExport(context, {"csv"}, nullptr, {}).changes.empty());
        applyEdit(context->getRuleRepository(), makeFiltersEdit(context->getCatalog(), {.maxRatio = 1}));
        const Review review(context, refit);
        const LinkChangeSet changeSet =
            planExport(context, {.format = "magento", .includesUnreviewed = true}, &refit, {});
        QCOMPARE(changeSet.changes.size(), context->getCatalog().size());
        for (const LinkChange& change : changeSet.changes) {
            QVERIFY(!change.after.empty());
            QVERIFY(std::ranges::equal(change.after, review.getEntries(change.seedItem), {}, &Link::item,
                                       &Review::Entry::item));
            QVERIFY(context->getCatalog()[change.after.back().item].price <=
                    context->getCatalog()[change.seedItem].price);
        }
        QVERIFY(computeOverview(review, {}).overexposedItems.empty());
        applyEdit(
            context->getRuleRepository(),
            makeRulesEdit(context->getCatalog(), {makeItemRule(context->getCatalog(), noItem, 0, RuleAction::Pin)}));
        QCOMPARE(computeOverview(review, {}).overexposedItems.at(0).item, 0);
    }

    void reviewDecisionsAffectTrainingButNotTestQueries() {
        const TemporaryDirectory tempDir;
        importToyCatalog(tempDir, tempDir / "toy");
        const WorkspaceContext before(tempDir / "toy");
        const Catalog& catalog = before.getCatalog();
        // Reject every oak lamp (the planted complement) and approve every steel lamp, for every oak chair.
        std::vector<Rule> rules;
        for (const ItemIndex chair : catalog.getCategoryItems(0)) {
            for (const ItemIndex lamp : catalog.getCategoryItems(1)) {
                if (catalog[chair].id.back() == '0' && catalog[lamp].id.back() <= '1') {
                    rules.push_back(
                        makeItemRule(catalog, chair, lamp,
                                     catalog[lamp].id.back() == '1' ? RuleAction::Approve : RuleAction::Reject));
                }
            }
        }
        applyEdit(before.getRuleRepository(), makeRulesEdit(catalog, rules));
        const WorkspaceContext after(tempDir / "toy");
        QVERIFY(!getHeldOutQueries(before.getSnapshot(), DataSplit::Test).empty());
        QVERIFY(std::ranges::equal(getHeldOutQueries(after.getSnapshot(), DataSplit::Test),
                                   getHeldOutQueries(before.getSnapshot(), DataSplit::Test), {},
                                   &CategoryQuery::relevantItems, &CategoryQuery::relevantItems));
        const auto loadedModel = after.getModelCache().loadModel(
            trainRun(after, makeTrainingConfig(after.getData(), "alcir-plus", {{"epochs", 5}}, 1, true), "", {}));
        const ScoredItems lamps =
            loadedModel->makeRanker({.externalItem = {"new", "oak", "Chairs & stools"}}).rankInCategory(1, {});
        QCOMPARE_GE(
            std::ranges::count(lamps, '1', [&](const ScoredItem& lamp) { return catalog[lamp.item].id.back(); }), 9);
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::ExportTest)
#include "export_test.moc"
