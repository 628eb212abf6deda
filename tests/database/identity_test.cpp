#include "app/services/import/catalog_import.h"
#include "app/services/review/category_edits.h"
#include "app/services/review/edit_history.h"
#include "app/services/review/rule_edits.h"
#include "app/services/workspace_tables.h"
#include "app/workspace/workspace_context.h"
#include "database/stores/workspace.h"
#include "tests/support/platform_exports.h"
#include "tests/support/test_environment.h"

#include <QTest>

#include <format>

namespace goeswith {
namespace {

using enum WorkspaceTable;
using Replacements = std::initializer_list<std::pair<const char*, const char*>>;

std::string replaceAll(const std::string& text, Replacements replacements) {
    QByteArray bytes = QByteArray::fromStdString(text);
    for (const auto& [from, to] : replacements) {
        bytes.replace(from, to);
    }
    return bytes.toStdString();
}

struct WorkspaceFixture {
    TemporaryDirectory tempDir;
    Path directory = tempDir / "workspace";
    int fileCount = 0;

    ImportReport importText(const std::string& text) {
        return importFile(tempDir.createFile(std::format("export{}.csv", ++fileCount), text));
    }
    ImportReport importFile(const std::string& file) const { return importCatalog(directory, {.files = {{file}}}); }
    QString formatTable(WorkspaceTable table, const std::vector<int>& columns) const {
        return listRows(directory, table, columns);
    }
    void addRule(const Rule& rule) const {
        const WorkspaceContext context(directory);
        applyEdit(context.getRuleRepository(), makeRulesEdit(context.getCatalog(), {rule}));
    }
    QString formatRules() const {
        QStringList rules;
        for (const Rule& rule : listRules(WorkspaceContext(directory).getData())) {
            rules << QString::fromStdString(
                std::format("{} {}/{}", ruleActionNames.at(std::to_underlying(rule.action)), rule.from, rule.to));
        }
        rules.sort();
        return rules.join(", ");
    }
    /// Serializes all state that an import changes.
    QString formatState() const {
        return formatTable(Items, {0, 1, 2, 3, 4, 5}) + formatTable(Orders, {0, 1, 2}) + formatTable(Links, {0, 2, 3}) +
               formatRules() + QString::fromStdString(WorkspaceContext(directory).getData().getFingerprint());
    }
};

} // namespace

class IdentityTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void renamedProductKeepsOrdersRulesAndLinks_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::newRow("shopify") << QByteArray::fromStdString(shopifyProducts);
        QTest::newRow("woocommerce") << QByteArray::fromStdString(wooProducts);
        QTest::newRow("magento") << QByteArray::fromStdString(magentoProducts);
        QTest::newRow("google") << QByteArray::fromStdString(googleFeed);
    }
    void renamedProductKeepsOrdersRulesAndLinks() {
        const QFETCH(QByteArray, file);
        WorkspaceFixture workspace;
        workspace.importText(file.toStdString());
        workspace.importText(shopifyOrders);
        workspace.addRule({RuleScope::Item, "", "bag", RuleAction::Hide});
        workspace.addRule({RuleScope::Pair, "tee", "cap", RuleAction::Pin});
        const ImportReport report = workspace.importText(replaceAll(
            file.toStdString(),
            {{"tee", "shirt"}, {"0010", "0099"}, {"bag", "tote"}, {"Sock,", "Stocking,"}, {"Sock<", "Stocking<"}}));
        QCOMPARE(report.items, 5);
        QCOMPARE(report.missing.size(), 0);
        QCOMPARE(workspace.importText(shopifyOrders).rejections.size(), 0);
        QCOMPARE(workspace.formatTable(Orders, {0, 1, 2}), "#1,shirt,1 #1,sock,2");
        QCOMPARE(workspace.formatRules(), "hide /tote, pin shirt/cap");
        QVERIFY(workspace.formatTable(Links, {0, 2, 3}).startsWith("shirt,cap,hand-picked"));
        workspace.addRule({RuleScope::Item, "", "bag", RuleAction::None});
        QCOMPARE(workspace.formatRules(), "pin shirt/cap");
    }

    void swappedSkusAreTrackedByIdAcrossUndo() {
        WorkspaceFixture workspace;
        workspace.importText(wooProducts);
        workspace.addRule({RuleScope::Item, "", "bag", RuleAction::Hide});
        const QString before = workspace.formatState();
        workspace.importText(
            replaceAll(wooProducts, {{"24,simple,sock", "24,simple,bag"}, {"26,simple,bag", "26,simple,sock"}}));
        QCOMPARE(workspace.formatRules(), "hide /sock");
        undoEdit(WorkspaceContext(workspace.directory).getRuleRepository());
        QCOMPARE(workspace.formatState(), before);
    }

    void matchingImageOrTitleAloneIsNotRename() {
        WorkspaceFixture workspace;
        const std::string products = "Handle,Title,Image Src\na,A,a.png\nb,B,b.png\nc,C,c.png\n";
        workspace.importText(products + "d,Dress,d.png\ne,E,placeholder.png\n");
        QCOMPARE(workspace.importText(products + "f,Dress,f.png\ng,G,placeholder.png\n").missing,
                 std::vector<std::string>({"d", "e"}));
    }

    void reusedSkuDoesNotInheritRules() {
        WorkspaceFixture workspace;
        const std::string header = "sku,attribute_set_code,name,base_image\n";
        workspace.importText(header + "a,Default,Lamp,http://127.0.0.1/lamp.png\n");
        workspace.addRule({RuleScope::Item, "", "a", RuleAction::Hide});
        workspace.importText(header +
                             "a,Default,Rug,http://127.0.0.1/rug.png\nb,Default,Lamp,http://127.0.0.1/lamp.png\n");
        QCOMPARE(workspace.formatRules(), "hide /b");
    }

    void duplicateInPartialFileIsNewProduct() {
        WorkspaceFixture workspace;
        workspace.importText(shopifyProducts);
        const std::string header = shopifyProducts.substr(0, shopifyProducts.find('\n') + 1);
        QCOMPARE(
            workspace.importText(header + "bag-copy,Bag (copy),,,,Bags,Title,Default Title,BAG,,,,50,,draft,\n").items,
            6);
    }

    void recommendationsAreUnchangedByRename() {
        WorkspaceFixture workspace;
        const auto makeProducts = [](const char* firstHandle) {
            std::string text = "Handle,Title,Type,Variant SKU,Variant Price\n";
            for (int number = 0; number < 30; ++number) {
                text += std::format("{}{},Thing {},Kind {},S{},5\n", number == 0 ? firstHandle : "p", number,
                                    number % 4, number % 3, number);
            }
            return text;
        };
        std::string orders = "order_id,item_id\n";
        Random random(1);
        for (int line = 0; line < 1500; ++line) {
            orders += std::format("{},S{}\n", line / 3, random.nextIndex(30));
        }
        workspace.importText(makeProducts("a"));
        workspace.importText(orders);
        const auto recommend = [&](const char* run) {
            QStringList lines =
                runProgram({"recommend", workspace.directory, "--run", run, "--item=p1", "--category=Kind 0"})
                    .standardOutput.split('\n');
            // Remove the rank, since ties are ordered by id.
            return lines.replaceInStrings(QRegularExpression(R"(^p1,Kind 0,\d+,|(?<=\.\d\d)\d+$)"), "");
        };
        QMap<const char*, QStringList> expected;
        for (const char* model : {"item-knn", "alcir"}) {
            QCOMPARE(runProgram({"train", workspace.directory, "--model", model, "--name", model, "--refit"}).exitCode,
                     0);
            expected[model] = recommend(model).replaceInStrings("a0,", "z0,");
            QVERIFY(expected[model].join(' ').contains("z0,"));
        }
        workspace.importText(makeProducts("z"));
        for (const auto& [model, lines] : expected.asKeyValueRange()) {
            QVERIFY2(std::ranges::is_permutation(recommend(model), lines), model);
        }
    }

    void rulesTrackTruncatedMergedAndRenamedCategories() {
        WorkspaceFixture workspace;
        const std::string items = "id,category\na,Home > Lamps\nb,Home > Chairs\nc,Floor > Rugs\nd,Garden\n";
        workspace.importText(items);
        workspace.addRule({RuleScope::Categories, "Home > Lamps", "Floor > Rugs", RuleAction::Hide});
        workspace.addRule({RuleScope::Categories, "Home > Chairs", "Floor > Rugs", RuleAction::Boost});
        const auto setDepth = [&](int depth) {
            const WorkspaceContext context(workspace.directory);
            applyEdit(context.getRuleRepository(), makeCategoryDepthEdit(context.getData(), depth));
        };
        const auto getAction = [&](const char* from, const char* to) {
            const WorkspaceContext context(workspace.directory);
            return context.getRules()->getAction(RuleScope::Categories, context.getCatalog().findCategory(from),
                                                 context.getCatalog().findCategory(to));
        };
        setDepth(1);
        QCOMPARE(getAction("Home", "Floor"), RuleAction::Hide);
        setDepth(0);
        QCOMPARE(workspace.formatRules(), "boost Home > Chairs/Floor > Rugs, hide Home > Lamps/Floor > Rugs");

        workspace.importText(replaceAll(items, {{"Lamps", "Lights"}}));
        QCOMPARE(workspace.formatRules(), "boost Home > Chairs/Floor > Rugs, hide Home > Lights/Floor > Rugs");
        const WorkspaceContext context(workspace.directory);
        applyEdit(context.getRuleRepository(),
                  makeCategoryMergeEdit(context.getData(), {"Floor > Rugs", "Garden"}, "Other"));
        workspace.importText(replaceAll(items, {{"Lamps", "Lights"}, {"Rugs", "Carpets"}}));
        QCOMPARE(workspace.formatTable(Items, {2}), "Home > Lights Home > Chairs Other Other");
        QCOMPARE(getAction("Home > Lights", "Other"), RuleAction::Hide);
    }

    void collidingOrderIdsFromSecondShopAreKept() {
        WorkspaceFixture workspace;
        workspace.importText(shopifyProducts);
        const std::string second = replaceAll(shopifyOrders, {{"2025-05", "2025-08"}, {"2,Sock - Default", "5,Bag"}});
        for (const std::string& orders : {shopifyOrders, second, shopifyOrders + '\n', second + '\n'}) {
            workspace.importText(orders);
        }
        QCOMPARE(workspace.formatTable(Orders, {0, 1, 2}), "#1,sock,2 #1,tee,1 #1 (2),bag,5 #1 (2),tee,1");
    }

    void reimportKeepsMissingAndRejectedOrderLines() {
        WorkspaceFixture workspace;
        workspace.importText(shopifyProducts);
        const std::string header = "Name,Created at,Lineitem quantity,Lineitem name,Lineitem fulfillment status\n";
        workspace.importText(
            header + "#1,2025-05-11,1,Tee,\n#1,2025-05-11,1,Bag,\n#1,2025-05-11,1,Sock,\n#1,2025-05-11,1,Belt,\n");
        workspace.importText(header + "#1,2025-05-11,3,Tee,\n#1,2025-05-11,?!,Bag,\n#1,2025-05-11,1,Belt,restocked\n");
        QCOMPARE(workspace.formatTable(Orders, {1, 2}), "bag,1 sock,1 tee,3");
    }

    void olderFileIsRejectedUnlessForced() {
        WorkspaceFixture workspace;
        const std::string imported = workspace.tempDir.createFile("first.csv", shopifyProducts);
        const std::string paid = workspace.tempDir.createFile("paid.csv", shopifyOrders);
        workspace.importFile(imported);
        workspace.importFile(paid);
        workspace.importText(replaceAll(shopifyProducts, {{"50.00", "55.00"}}));
        workspace.importText(replaceAll(shopifyOrders, {{"paid", "refunded"}}));
        const std::string unseen =
            workspace.tempDir.createFile("unseen.csv", replaceAll(shopifyProducts, {{"50.00", "45.00"}}));
        const std::string history =
            workspace.tempDir.createFile("history.csv", replaceAll(shopifyOrders, {{"#", "#9"}}));
        for (const std::string& file : {unseen, history}) {
            std::filesystem::last_write_time(file, std::filesystem::last_write_time(file) - std::chrono::days(7));
        }
        const QString before = workspace.formatState();
        for (const std::string& file : {imported, unseen, paid}) {
            const ProcessResult rejectedResult = runProgram({"import", workspace.directory, file});
            QCOMPARE(rejectedResult.exitCode, 2);
            QVERIFY(rejectedResult.standardError.contains("is older than"));
        }
        QCOMPARE(workspace.formatState(), before);
        QCOMPARE(workspace.importFile(history).orders, 6);
        QCOMPARE(runProgram({"import", workspace.directory, unseen, "--force"}).exitCode, 0);
    }

    void rejectedFirstVariantRowPreservesTitleAndStatus() {
        const std::string products = getCasePath("rejected-first-variant-row/products.csv");
        WorkspaceFixture fresh;
        QCOMPARE(fresh.importFile(products).rejections.size(), 2);
        QVERIFY(fresh.formatTable(Items, {0, 1, 2, 5})
                    .startsWith("clay-pot,Clay pot,Pots,offered old-apron,Old apron,Clothing,hidden"));

        WorkspaceFixture workspace;
        workspace.importText(readFile(getCasePath("rejected-first-variant-row/last_week.csv")));
        workspace.importText(readFile(products));
        QVERIFY(workspace.formatTable(Items, {0, 1, 2, 3, 4}).startsWith("clay-pot,Clay pot,Pots,12,6 "));
        workspace.addRule({RuleScope::Pair, "clay-pot", "potting-soil", RuleAction::Pin});
        const Path file = workspace.directory / "links.csv";
        QCOMPARE(runProgram({"export", workspace.directory, "--format=shopify", "--assume-no-links", "--out", file})
                     .exitCode,
                 0);
        QVERIFY(readFile(file).ends_with("\nclay-pot,Clay pot,Size,Small,potting-soil\nclay-pot,,,Large,\n"));
    }

    void rejectedRowLeavesProductUnchanged_data() {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QByteArray>("invalidFile");
        const auto addRow = [](const char* name, const std::string& file, Replacements replacements) {
            QTest::newRow(name) << QByteArray::fromStdString(file)
                                << QByteArray::fromStdString(replaceAll(file, replacements));
        };
        addRow("shopify", shopifyProducts, {{"18.00", "x"}, {"50.00", "x"}, {"draft,", "draft,,extra"}});
        addRow("woocommerce", wooProducts, {{"18,25", "x,25"}, {",50,", ",x,"}, {"Belts,,,", "Belts,,,,extra"}});
        addRow("magento", magentoProducts, {{",18,", ",x,"}, {",50,", ",x,"}, {"30,5,1,,,", "30,5,1,,,,extra"}});
        addRow("google", googleFeed, {{"18.00", "x"}, {"50.00", "x"}, {"30.00", "x"}});
        addRow("items", "id,category,price\na,A,1\nb,B,2\nc,C,3\nd,D,4\n", {{"2", "x"}, {"3", "x"}, {"4", "4,extra"}});
    }
    void rejectedRowLeavesProductUnchanged() {
        const QFETCH(QByteArray, file);
        const QFETCH(QByteArray, invalidFile);
        WorkspaceFixture workspace;
        workspace.importText(file.toStdString());
        const QString before = workspace.formatState();
        const ImportReport report = workspace.importText(invalidFile.toStdString());
        QCOMPARE(report.rejections.size(), 3);
        QCOMPARE(report.missing.size(), 0);
        QCOMPARE(workspace.formatState(), before);
    }

    void lastImportSupportsUndoAndRedo() {
        WorkspaceFixture workspace;
        workspace.importText(shopifyProducts);
        const QString first = workspace.formatState();
        QCOMPARE(runProgram({"undo", workspace.directory}).standardOutput, "Undone: import export1.csv.\n");
        QCOMPARE(workspace.formatTable(Items, {0}), "");
        redoEdit(WorkspaceContext(workspace.directory).getRuleRepository());
        QCOMPARE(workspace.formatState(), first);

        workspace.addRule({RuleScope::Item, "", "bag", RuleAction::Hide});
        const QString before = workspace.formatState();
        const ImportRequest request{
            .items = workspace.tempDir.createFile(
                "p.csv", replaceAll(shopifyProducts, {{"bag,", "tote,"}, {"cap; gone", "sock"}}) +
                             "new,New,,,,Bags,Title,Default Title,,,,,5,,active,tee\n"),
            .interactions = workspace.tempDir.createFile("o.csv", shopifyOrders),
            .impressions = workspace.tempDir.createFile("i.csv", "item_id,click\ntee,1\n")};
        importCatalog(workspace.directory, request);
        const QString after = workspace.formatState();
        // A repeated import changes nothing, so it adds no undo step.
        importCatalog(workspace.directory, request);
        undoEdit(WorkspaceContext(workspace.directory).getRuleRepository());
        QCOMPARE(workspace.formatState(), before);
        QCOMPARE(Workspace(workspace.directory).getConnection().queryInteger("SELECT count(*) FROM impressions"), 0);
        redoEdit(WorkspaceContext(workspace.directory).getRuleRepository());
        QCOMPARE(workspace.formatState(), after);
        undoEdit(WorkspaceContext(workspace.directory).getRuleRepository());
        undoEdit(WorkspaceContext(workspace.directory).getRuleRepository());
        QCOMPARE(workspace.formatState(), first);
    }

    void exportedFileIsNotImportedAsCatalog() {
        WorkspaceFixture workspace;
        workspace.importText(shopifyProducts);
        for (const char* text :
             {"seed_id,category,rank,item_id,score\ntee,Bags,1,bag,0.5\n",
              "category,item_id,title,price\nBags,bag,Bag,5\n", "rank,item_id,category,title\n1,bag,Bags,Bag\n"}) {
            QVERIFY(captureError([&] { workspace.importText(text); }).contains("not a catalog"));
            QVERIFY(captureError([&] {
                        importCatalog(workspace.directory, {.items = workspace.tempDir.createFile("out.csv", text)});
                    }).contains("not a catalog"));
        }
    }

    void reimportedItemListPreservesDraftStatus() {
        WorkspaceFixture source;
        WorkspaceFixture target;
        source.importText(shopifyProducts);
        target.importText(runProgram({"list", source.directory, "items"}).standardOutput.toStdString());
        QVERIFY(target.formatTable(Items, {0, 5}).startsWith("bag,offered belt,hidden"));
    }

    void earlierEditAppliesToRenamedProduct() {
        WorkspaceFixture workspace;
        workspace.importText(shopifyProducts);
        const WorkspaceContext before(workspace.directory);
        workspace.importText(replaceAll(shopifyProducts, {{"bag,", "tote,"}}));
        applyEdit(before.getRuleRepository(),
                  makeRulesEdit(before.getCatalog(), {{RuleScope::Item, "", "bag", RuleAction::Hide}}));
        QCOMPARE(workspace.formatRules(), "hide /tote");
    }

    void orderOnlyItemsAreRetired() {
        WorkspaceFixture workspace;
        workspace.importFile(getCasePath("orders-before-products/orders.csv"));
        workspace.addRule({RuleScope::Item, "", "SOIL-1", RuleAction::Hide});
        workspace.importFile(getCasePath("orders-before-products/products.csv"));
        QCOMPARE(workspace.formatTable(Items, {0, 5}),
                 "PROTECT,retired TRO-1,retired clay-pot,offered potting-soil,offered "
                 "seed-packet,offered watering-can,offered");
        QCOMPARE(workspace.formatRules(), "hide /potting-soil");
    }

    void undoingRetirementPreservesDraftStatus() {
        WorkspaceFixture workspace;
        workspace.importText(shopifyProducts);
        applyEdit(WorkspaceContext(workspace.directory).getRuleRepository(), makeRetireEdit({"belt", "bag"}));
        workspace.importText("id,category\nbelt,Belts\n");
        QVERIFY(workspace.formatTable(Items, {0, 5}).startsWith("bag,retired belt,hidden"));
        workspace.importText(replaceAll(shopifyProducts, {{"50.00,,active", "50.00,,draft"}}));
        // Only the latest import is undoable, so after this one the second undo reverts the retirement.
        workspace.importText(shopifyOrders);
        undoEdit(WorkspaceContext(workspace.directory).getRuleRepository());
        QCOMPARE(undoEdit(WorkspaceContext(workspace.directory).getRuleRepository()).value_or(WorkspaceEdit()).label,
                 "retire 2 products");
        QVERIFY(workspace.formatTable(Items, {0, 5}).startsWith("bag,hidden belt,hidden"));
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::IdentityTest)
#include "identity_test.moc"
