#include "app/services/catalog_lookup.h"
#include "app/services/import/catalog_import.h"
#include "app/services/recommendation/batch_recommendations.h"
#include "app/services/training/run_training.h"
#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "core/util/random.h"
#include "database/formats/file_io.h"
#include "tests/support/window_driver.h"

#include <QCheckBox>
#include <QMenu>
#include <QSpinBox>

#include <format>

namespace goeswith {

/// End-to-end tests of a merchandiser's workflow on Shopify exports, and of the Customers and Experiments pages.
class MerchandiserTest : public QObject, WindowDriver {
    Q_OBJECT

    static std::string makeProductsCsv(int firstItem, int itemCount) {
        std::string table = "Handle,Title,Vendor,Type,Option1 Value,Variant SKU,Variant Inventory Qty,Variant Price\n";
        for (int item = firstItem; item < firstItem + itemCount; ++item) {
            table += std::format("p{0},{1} no{0},Brand{2},{3},One,SKU{0},{4},{5}\n", item,
                                 std::array{"oak", "steel", "velvet", "rattan", "glass"}.at(item % 5), item % 2,
                                 std::array{"Home > Chairs", "Home > Lamps", "Floor > Rugs"}.at(item % 3), item % 7,
                                 10 + item % 40);
        }
        return table;
    }

    static std::string makeOrdersCsv() {
        Random random(1);
        std::string table = "Name,Email,Financial Status,Created at,Lineitem name,Lineitem sku\n";
        for (int line = 0; line < 1500; ++line) {
            table += std::format("#{},c{}@example.com,paid,{},x,SKU{}\n", line / 3, line / 3 % 100,
                                 1'600'000'000 + line / 3 * 9000, line / 3 % 5 + 5 * random.nextIndex(30));
        }
        return table;
    }

    const Card& getReviewCard(int row) const {
        return waitForWidget<CardView>("reviewCards")->getModel().getCards().at(row);
    }
    std::size_t getVerdictCount() const { return session->getContext()->getRules()->getRules(RuleScope::Pair).size(); }

    Path getWorkspacePath() const { return temporaryDirectory / "workspace"; }

    /// Imports 150 products in 3 categories and 500 orders of 100 customers.
    void importExports() const {
        importCatalog(getWorkspacePath(),
                      {.items = temporaryDirectory.createFile("products_export.csv", makeProductsCsv(0, 150)),
                       .interactions = temporaryDirectory.createFile("orders_export.csv", makeOrdersCsv())});
    }

    void openPage(const QString& pageName) const {
        importExports();
        openWorkspace(getWorkspacePath(), pageName);
    }

    /// Trains the default model from the Review page, and waits for the first product's list.
    void startReview() const {
        openPage("Catalog");
        click("toReview");
        click("nextStep");
        waitForCards("reviewCards", 8);
    }

    /// Stores nine verdicts on the first product: one rejection, and the approval of the eight items that remain.
    void reviewFirstProduct() const {
        const auto originalItems = getCardItems("reviewCards");
        const QString firstTitle = getLabelText("reviewTitle");
        pressKey(Qt::Key_X);
        waitUntil([&] { return !getCardItems("reviewCards").contains(originalItems[0]); }, "the rejected item is gone");
        waitForCards("reviewCards", 8);
        pressKey(Qt::Key_Return);
        waitUntil([&] { return getLabelText("reviewTitle") != firstTitle; }, "the second product is shown");
        waitForCards("reviewCards", 8);
    }

private Q_SLOTS:
    void init() { setUpWindow(); }

    /// No page may have enlarged the window.
    void cleanup() {
        const QSize windowSize = window->size();
        tearDownWindow();
        QCOMPARE(windowSize, QSize(1280, 720));
    }

    void droppedExportsAreDetectedAndUnknownTableNeedsColumnMapping() {
        dropFiles("openSample", {temporaryDirectory.createFile("orders_export.csv", makeOrdersCsv()),
                                 temporaryDirectory.createFile("products_export.csv", makeProductsCsv(0, 150)),
                                 temporaryDirectory.createFile("log.csv", "Ware;Geklickt\np1;1\np2;0\np1;0\n")});
        QVERIFY(!waitForWidget("useColumns")->isEnabled());
        QTest::keyClicks(waitForWidget("tableKind"), "logged");
        QTest::keyClicks(waitForWidget("column.item_id"), "Ware");
        QTest::keyClicks(waitForWidget("column.click"), "Gek");
        click("useColumns");
        QCOMPARE(getLabelText("fileKind"), "✓ Shopify orders");
        click("startImport");
        QVERIFY(getLabelText("importReport").contains("150 items in 3 categories, 500 orders"));
        QTRY_VERIFY(getLabelText("advice").startsWith("There is enough evidence"));
        click("goExperiments");
        clickTab("experimentTabs", 1);
        click("replay");
        QTRY_COMPARE_WITH_TIMEOUT(getCellText("replayResults", 0, 1), "3", timeoutMs);
    }

    void categoryDepthAndMergeCanBeUndone() {
        openPage("Catalog");
        clickTab("catalogTabs", 5);
        QTest::keyClick(waitForWidget("depth"), Qt::Key_Down);
        QTRY_COMPARE(getRowCount("categories"), 2);
        QTest::keyClick(waitForWidget("categories"), Qt::Key_A, Qt::ControlModifier);
        typeText("mergedName", "Everything");
        click("merge");
        QTRY_COMPARE(getCellText("categories", 0, 0), "Everything");
        click("undo");
        QTRY_COMPARE(getRowCount("categories"), 2);
        pressKey(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(getRowCount("categories"), 3);
    }

    void outfitIsSavedAndAssociationRulesAreListed() {
        openPage("Catalog");
        clickTab("catalogTabs", 6);
        clickRow("seedGrid", 0);
        clickRow("seedGrid", 1);
        click("saveOutfit");
        QTRY_COMPARE(getRowCount("outfits"), 1);
        QCOMPARE(session->getContext()->getSnapshot().baskets.getRowCount(), 501);
        clickTab("catalogTabs", 7);
        QTRY_VERIFY(getRowCount("associationRules") > 0);
        QCOMPARE(getCardItems("ruleCards").size(), 2);
    }

    void reviewRecordsVerdictsFromKeyboard() {
        startReview();
        const auto originalItems = getCardItems("reviewCards");
        const QString firstTitle = getLabelText("reviewTitle");
        QVERIFY(getLabelText("reason").contains("% of this product's orders"));
        // Without waiting between keys: approve the first card, reject the second, and pin its replacement.
        for (const Qt::Key key : {Qt::Key_A, Qt::Key_X, Qt::Key_P}) {
            pressKey(key);
        }
        QTRY_COMPARE(getReviewCard(1).badge, "pinned");
        QCOMPARE(getReviewCard(0).badge, "✓ approved");
        QVERIFY(getReviewCard(0).item == originalItems[0] && !getCardItems("reviewCards").contains(originalItems[1]));
        pressKey(Qt::Key_Return);
        QTRY_VERIFY(getLabelText("reviewTitle") != firstTitle);
        QCOMPARE(getVerdictCount(), 9);
        QCOMPARE(getLabelText("reviewProgress"), "1 of 150 products reviewed");
        QCOMPARE_GT(waitForWidget("minProbability")->findChild<QLineEdit*>()->width(), 50);
        click("approveAll");
        QTRY_VERIFY(getVerdictCount() > 100);
        click("undo");
        QCOMPARE(getVerdictCount(), 9);
    }

    void backtestShowsResultAndBaselines() {
        startReview();
        clickTab("reviewTabs", 2);
        click("nextStep");
        QTRY_COMPARE_WITH_TIMEOUT(getRowCount("backtestTable"), 3, timeoutMs);
        QVERIFY(getLabelText("backtestResult").contains(" 100 orders, GoesWith's lists "));
        QCOMPARE(getCellText("backtestTable", 1, 0), "Frequently bought together");
    }

    void exploreShowsPublishedListForAllCategories() {
        startReview();
        const auto publishedList = getCardItems("reviewCards");
        const auto& items = getCatalog().getItems();
        const auto seedItem = std::ranges::find(items, getLabelText("reviewTitle").toStdString(), &Item::title);
        Q_EMIT session->getNavigator().seedRequested(static_cast<ItemIndex>(seedItem - items.begin()));
        QCOMPARE(getCellText("chips", 0, 0), "All categories");
        clickRow("chips", 0);
        QTRY_COMPARE(getCardItems("suggestions"), publishedList);
    }

    void filterAppliesInReviewAndExclusionIsExplained() {
        startReview();
        reviewFirstProduct();
        clickTab("reviewTabs", 1);
        QTRY_VERIFY(getLabelText("overview").startsWith("0 of 150"));
        clickTab("reviewTabs", 3);
        QTRY_COMPARE(getRowCount("ruleTable"), 9);
        QTest::keyClick(waitForWidget("publishedDiscovery"), Qt::Key_Left);
        QCOMPARE(session->getContext()->getRules()->filters.discovery, -0.2);
        QTest::keyClick(waitForWidget("publishedDiscovery"), Qt::Key_Right);
        click("inStock");
        click("addFilter");
        QCOMPARE(session->getContext()->getRules()->filters.countActive(), 2);
        click("removeFilter");
        clickTab("reviewTabs", 0);
        QTRY_VERIFY(std::ranges::none_of(getCardItems("reviewCards"),
                                         [&](ItemIndex item) { return getCatalog()[item].isSoldOut(); }));
        click("findItem");
        typeText("seedSearch", "no147");
        QTRY_COMPARE(getRowCount("seedGrid"), 1);
        clickRow("seedGrid", 0);
        QTRY_VERIFY(getLabelText("account").contains("sold out"));
        QTest::keyClick(waitForWidget("account"), Qt::Key_Escape);
    }

    void exportIsPreviewedAndWrittenWithRestoreFile() {
        startReview();
        reviewFirstProduct();
        click("export");
        QCOMPARE(waitForWidget<QComboBox>("exportFormat")->currentText(), "Shopify");
        QTRY_VERIFY(getLabelText("exportSummary").contains("lacks the current Shopify links"));
        QVERIFY(!waitForWidget("saveExport")->isEnabled());
        click("assumeNoLinks");
        QTRY_VERIFY(getRowCount("changes") > 4);
        click("unreviewed");
        QTRY_VERIFY(getRowCount("changes") > 1000);
        typeText("exportFile", toQString((temporaryDirectory / "links.csv").string()));
        click("saveExport");
        QTRY_VERIFY(getLabelText("exportSummary").contains("links.restore.csv"));
        QCOMPARE(std::ranges::count(readFile(temporaryDirectory / "links.csv"), '\n'), 151);
        click("closeExport");
        click("export");
        QVERIFY(waitForWidget<QCheckBox>("unreviewed")->isChecked() &&
                waitForWidget<QCheckBox>("assumeNoLinks")->isChecked());
        click("closeExport");
    }

    void reimportKeepsVerdictsAndRecommendsForNewProduct() {
        startReview();
        reviewFirstProduct();
        dropFiles("reviewTitle", {temporaryDirectory.createFile("products_export.csv", makeProductsCsv(1, 150))});
        QTRY_VERIFY(waitForWidget("startImport")->isEnabled());
        click("startImport");
        click("retire");
        QTRY_COMPARE(getCatalog()[getItemIndex(getCatalog(), "p0")].status, ItemStatus::Retired);
        click("goReview");
        clickRow("reviewQueue", 0);
        QTRY_COMPARE(getLabelText("reviewTitle"), "oak no150");
        QTRY_COMPARE(getCardItems("reviewCards").size(), 8);
        QTRY_VERIFY(getCatalog()[getCardItems("reviewCards").value(0)].title.starts_with("oak"));
        QVERIFY(getVerdictCount() == 9 && session->getRunList().getRuns().size() == 1);
    }

    void exploreHidesItemCompletesSetAndFindsSimilarItems() {
        importExports();
        const WorkspaceContext context(getWorkspacePath());
        trainRun(context, makeDefaultRefitConfig(context.getData()), {}, {});
        openWorkspace(getWorkspacePath(), "Explore");
        waitForCards("suggestions", 20);
        const ItemIndex thirdItem = getCardItems("suggestions").at(2);
        waitForWidget<CardView>("suggestions")->setCurrentRow(2);
        QContextMenuEvent menuEvent(QContextMenuEvent::Keyboard, {}, {});
        QApplication::sendEvent(waitForWidget<CardView>("suggestions")->viewport(), &menuEvent);
        waitForWidget("suggestions")->findChild<QMenu*>()->actions().at(2)->menu()->actions().at(2)->trigger();
        waitForWidget("suggestions")->findChild<QMenu*>()->close();
        QTRY_VERIFY(!getCardItems("suggestions").contains(thirdItem));

        clickTab("exploreTabs", 1);
        QTRY_COMPARE(getCardItems("set").size(), 3);
        const auto setItems = getCardItems("set");
        click("lock");
        clickRow("set", 2);
        click("swap");
        QTRY_VERIFY(getCardItems("set").value(2) != setItems[2]);
        QCOMPARE(getCardItems("set").mid(0, 2), setItems.mid(0, 2));
        waitForWidget<QDoubleSpinBox>("budget")->selectAll();
        QTest::keyClicks(waitForWidget("budget"), "1\r");
        QTRY_VERIFY(getLabelText("setTotal").contains("leave nothing"));

        clickTab("exploreTabs", 2);
        click("nextStep");
        waitForCards("similar", 20);
    }

    void customerPageShowsSuggestionsExplanationsAndFactors() {
        openPage("Customers");
        click("nextStep");
        waitForCards("customerSuggestions", 20);
        const auto firstHistory = getCardItems("history");
        QVERIFY(firstHistory.contains(getCardItems("reasonCards").value(0)));
        clickRow("customers", 3);
        QVERIFY(getCardItems("history") != firstHistory);
        clickTab("customerTabs", 1);
        clickRow("factors", 1);
        typeText("factorName", "Rustic");
        QTest::keyClick(waitForWidget("factorName"), Qt::Key_Return);
        QTRY_COMPARE(getCellText("factors", 1, 1), "Rustic");
        click("personalise");
        click("forCustomer");
        QVERIFY(findVisibleWidgets("forCustomer").isEmpty());
    }

    void banditSimulationPlotsRegretAndListsArms() {
        startReview();
        click("goExperiments");
        typeText("rates", "0.1 0.9");
        click("simulate");
        QTRY_COMPARE_WITH_TIMEOUT(getPointCount("regret"), 51, timeoutMs);
        QVERIFY(getLabelText("banditNote").startsWith("Simulated"));
        QTest::keyClick(waitForWidget("armKind"), Qt::Key_Down);
        click("simulate");
        QTRY_COMPARE(getRowCount("arms"), 8);
        click("stop");
    }

    void surveyListsEveryMethod() {
        openPage("Experiments");
        clickTab("experimentTabs", 2);
        click("survey");
        QTRY_COMPARE_WITH_TIMEOUT(getRowCount("surveyResults"), 12, timeoutMs);
        QTest::keyClick(waitForWidget("surveyTable"), Qt::Key_Down);
        QCOMPARE(getCellText("surveyResults", 0, 0), "alcir-plus");
    }
};

} // namespace goeswith

QTEST_MAIN(goeswith::MerchandiserTest)
#include "merchandiser_test.moc"
