#include "app/services/import/catalog_import.h"
#include "app/services/import/sample_import.h"
#include "app/services/training/run_training.h"
#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "tests/support/window_driver.h"
#include "ui/explore/map_view.h"

#include <QHeaderView>
#include <QMessageBox>
#include <QSpinBox>
#include <QTest>

namespace goeswith {

/// End-to-end tests of the Welcome, Catalog, Explore, Train and Compare pages.
class WindowTest : public QObject, WindowDriver {
    Q_OBJECT

    Path getWorkspacePath() const { return temporaryDirectory / "workspace"; }

    /// Trains alcir-plus once for each element of `settingsList`, which overrides the defaults.
    void trainRuns(const std::vector<Json>& settingsList) const {
        const WorkspaceContext context(getWorkspacePath());
        for (const Json& settings : settingsList) {
            trainRun(context, makeTrainingConfig(context.getData(), "alcir-plus", settings), {}, {});
        }
    }

    void openExplorePage() const {
        openWorkspace(getWorkspacePath(), "Explore");
        waitForCards("suggestions", 20);
    }

    /// Shows the sample, which has images, with a run of one epoch.
    void exploreSample() const {
        createSample(getWorkspacePath());
        trainRuns({{{"epochs", 1}, {"ensemble", false}}});
        openExplorePage();
    }

    /// Shows a catalog of 300 items without images, with a run of the default settings.
    void exploreToyCatalog() const {
        importToyCatalog(temporaryDirectory, getWorkspacePath());
        trainRuns({Json::object()});
        openExplorePage();
    }

    /// Writes three items to the directory `mine`: one valid, one with a missing image and one with an invalid price.
    void writeFlawedCatalog() const {
        temporaryDirectory.createFile("mine/a.png", makeSolidPng(0xff0000));
        temporaryDirectory.createFile(
            "mine/items.csv",
            "id,title,category,price,image\na,<b>Bold</b> &amp; red,X,2,a.png\nb,B,Y,,gone.png\nc,C,Y,dear,\n");
        temporaryDirectory.createFile("mine/pairs.csv", "seed_id,complement_id\na,b\n");
    }

private Q_SLOTS:
    void init() { setUpWindow(); }

    /// No page may have enlarged the window.
    void cleanup() {
        const QSize windowSize = window->size();
        tearDownWindow();
        QCOMPARE(windowSize, QSize(1280, 720));
    }

    void pageWithoutWorkspaceLinksToWelcome() {
        click("goTrain");
        click("nextStep");
        QCOMPARE(findVisibleWidgets("openSample").size(), 1);
    }

    void importListsRejectedRowsAndItemProblems() {
        writeFlawedCatalog();
        click("importCatalog");
        typeText("folder", toQString((temporaryDirectory / "mine").string()));
        click("startImport");
        QCOMPARE(getCellText("leftOut", 0, 1), "4");
        QVERIFY(getLabelText("importReport").contains("2 items in 2 categories, 1 pairs"));
        clickTab("catalogTabs", 3);
        QTRY_COMPARE(getRowCount("problems"), 2);
        clickTab("catalogTabs", 1);
        typeText("catalogSearch", "RED");
        QTRY_COMPARE(getRowCount("catalogTable"), 1);
        QCOMPARE(getCellText("catalogTable", 0, 1), "<b>Bold</b> & red");
    }

    void missingWeightsErrorOffersColorBackbone() {
        writeFlawedCatalog();
        importCatalog(getWorkspacePath(), makeImportRequest(temporaryDirectory / "mine"));
        openWorkspace(getWorkspacePath(), "Catalog");
        click("toTrain");
        click("train");
        QVERIFY(getLabelText("bannerMessage").contains("could not be obtained"));
        QVERIFY(session->getRunList().getRuns().empty());
        click("useColour");
        QCOMPARE(getTrainingConfig(session->getJobQueue().getJobs().at(0))
                     .value_or(TrainingConfig())
                     .settings.value("backbone", ""),
                 "colour");
        click("cancel");
        QVERIFY(session->getJobQueue().getJobs().empty());
    }

    void openingSampleTrainsAndShowsSuggestions() {
        click("openSample");
        waitForCards("suggestions", 20);
        QVERIFY(session->getJobQueue().getJobs().size() > 15);
        click("cancelAll");
        QVERIFY(getLabelText("recall").contains("recall@10: 1.00"));
    }

    void seedItemAndCategorySelectSuggestions() {
        exploreSample();
        typeText("seedSearch", "navy shirt");
        QTRY_VERIFY(getRowCount("seedGrid") < 20);
        clickRow("seedGrid", 0);
        QVERIFY(getLabelText("seedTitle").startsWith("Navy"));
        clickRow("chips", 4);
        const std::string targetCategory = getCellText("chips", 4, 0).toStdString();
        QTRY_COMPARE(getCatalog()[getCardItems("suggestions").value(0)].category, targetCategory);
        const Item& secondItem = getCatalog()[getCardItems("suggestions").at(1)];
        clickRow("suggestions", 1);
        QCOMPARE(getLabelText("seedTitle"), formatTitle(secondItem));
        QTRY_VERIFY(getCatalog()[getCardItems("suggestions").value(0)].category != targetCategory);
    }

    void discoverySliderReranksWithoutTraining() {
        exploreToyCatalog();
        const auto originalItems = getCardItems("suggestions");
        QTest::keyClick(waitForWidget("discovery"), Qt::Key_End);
        QTRY_VERIFY(getCardItems("suggestions") != originalItems);
        QVERIFY(session->getJobQueue().getJobs().empty());
        QTest::keyClick(waitForWidget("discovery"), Qt::Key_PageDown);
        QTest::keyClick(waitForWidget("discovery"), Qt::Key_PageDown);
        click("exact");
        QTRY_COMPARE(getCardItems("suggestions"), originalItems);
    }

    void toggleTrainsVariantAndShowsItBelowPinnedRun() {
        exploreToyCatalog();
        const auto pinnedItems = getCardItems("suggestions");
        QVERIFY(!waitForWidget("toggle.triplet")->isEnabled());
        click("pin");
        click("toggle.price");
        QCOMPARE(session->getJobQueue().getJobs().at(0).title, "alcir-plus, no price");
        QTRY_COMPARE_WITH_TIMEOUT(getCardItems("strip", 1).size(), 20, timeoutMs);
        QCOMPARE(getCardItems("strip", 0), pinnedItems);
        QVERIFY(getCardItems("strip", 1) != pinnedItems);
        for (const Card& card : findVisibleWidgets<CardView>("strip").at(1)->getModel().getCards()) {
            QCOMPARE(card.baselineRank.value_or(-1), pinnedItems.indexOf(card.item) + 1);
        }
        click("unpin");
        QTRY_VERIFY(findVisibleWidgets("strip").isEmpty());
    }

    void mapShowsTargetCategoryCatalogAndLinks() {
        exploreSample();
        clickTab("exploreTabs", 3);
        QTRY_COMPARE(waitForWidget<MapView>("map")->getItemCount(), 84);
        QTest::keyClick(waitForWidget("mapScope"), Qt::Key_Down);
        QTRY_COMPARE_WITH_TIMEOUT(waitForWidget<MapView>("map")->getItemCount(), 1008, timeoutMs);
        QTest::keyClick(waitForWidget("mapScope"), Qt::Key_Down);
        QCOMPARE(getRowCount("links"), 12);
    }

    void droppedImageGetsCategoryAndSuggestions() {
        exploreSample();
        const Item& sourceItem = getCatalog()[5];
        std::filesystem::copy_file(sourceItem.image, temporaryDirectory / "dropped.jpg");
        dropFiles("seedTitle", {(temporaryDirectory / "dropped.jpg").string()});
        QCOMPARE(waitForWidget<QComboBox>("photoCategory")->currentText(), toQString(sourceItem.category));
        QTest::keyClicks(waitForWidget("photoCategory"), "Hats");
        QCOMPARE(getCellText("chips", 12, 0), "Hats");
        QTRY_COMPARE(getCardItems("suggestions").size(), 20);
    }

    void trainingCurvesUpdateLiveAndSurviveRestart() {
        createSample(getWorkspacePath());
        trainRuns({{{"epochs", 1}, {"ensemble", false}}});
        openWorkspace(getWorkspacePath(), "Train");
        QTest::keyClick(waitForWidget("preset"), Qt::Key_Down);
        click("furtherSettings");
        typeText("setting.epochs", "many");
        click("train");
        QVERIFY(getLabelText("bannerMessage").contains("whole number"));
        click("dismiss");
        typeText("setting.epochs", "30");
        typeText("setting.patience", "30");
        click("furtherSettings");
        click("train");
        QTRY_VERIFY_WITH_TIMEOUT(findVisibleWidgets("lossPlot").size() == 4 && getPointCount("lossPlot") > 1,
                                 timeoutMs);
        QCOMPARE(getRowCount("queue"), 1);
        QTRY_VERIFY_WITH_TIMEOUT(session->getJobQueue().getJobs().empty(), timeoutMs);

        restartWindow();
        click("recent");
        click("cancelAll");
        click("goTrain");
        QCOMPARE(getRowCount("finishedRuns"), 2);
        clickRow("finishedRuns", 0);
        QCOMPARE(getPointCount("validationPlot"), 30);
        click("exploreRun");
        QCOMPARE(waitForWidget<QComboBox>("model")->currentText(), "alcir");
        click("trainAll");
        QCOMPARE(session->getJobQueue().getJobs().size(), 7);
        click("cancelAll");
    }

    void comparisonListsQueriesThatOneRunWins() {
        createSample(getWorkspacePath());
        trainRuns({Json::object(), {{"price", false}}});
        openWorkspace(getWorkspacePath(), "Compare");
        clickRow("runList", 1);
        clickRow("runList", 0);
        QTRY_COMPARE_WITH_TIMEOUT(getRowCount("accuracy"), 2, timeoutMs);
        QCOMPARE(getCellText("accuracy", 1, 0), "alcir-plus");
        QVERIFY(getCellText("accuracy", 1, 4).toDouble() < 0.05);
        QHeaderView* header = waitForWidget<TableView>("accuracy")->horizontalHeader();
        QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {10, 10});
        QCOMPARE(getCellText("accuracy", 0, 0), "alcir-plus");
        clickTab("detailTabs", 1);
        QCOMPARE(getCellText("differences", 0, 0), "price");
        clickRow("accuracy", 0, 1);
        QVERIFY(std::ranges::any_of(waitForWidget<CardView>("winnerCards")->getModel().getCards(),
                                    &Card::isTrueComplement));
        QTest::keyClick(waitForWidget("wins"), Qt::Key_Escape);
    }

    void runCanBeRenamedAnnotatedRerunAndDeleted() {
        importToyCatalog(temporaryDirectory, getWorkspacePath());
        trainRuns({Json::object(), {{"epochs", 1}, {"ensemble", false}}, {{"epochs", 2}, {"ensemble", false}}});
        openWorkspace(getWorkspacePath(), "Compare");
        QTest::keyClick(waitForWidget("runList"), Qt::Key_Home);
        typeText("editName", "Best <so far>");
        QTest::keyClick(waitForWidget("editName"), Qt::Key_Return);
        typeText("editNote", "for Friday");
        QTest::keyClick(waitForWidget("editNote"), Qt::Key_Return);
        QCOMPARE(findRunByName(session->getContext()->getData(), "Best <so far>").note, "for Friday");
        click("rerun");
        QCOMPARE(session->getJobQueue().getJobs().at(0).title, "alcir-plus, seed 2");
        click("cancel");
        click("deleteRun");
        QTest::mouseClick(window->findChild<QMessageBox*>()->button(QMessageBox::Yes), Qt::LeftButton);
        QCOMPARE(listRuns(session->getContext()->getData()).size(), 2);
    }

    void catalogWithoutImagesDisablesPhotoToggleAndCanBeTuned() {
        importToyCatalog(temporaryDirectory, getWorkspacePath());
        openWorkspace(getWorkspacePath(), "Explore");
        QVERIFY(!waitForWidget("toggle.photo")->isEnabled());
        QVERIFY(waitForWidget("toggle.photo")->toolTip().contains("no photos"));
        click("nextStep");
        waitForCards("suggestions", 20);
        click("paperMethod");
        QCOMPARE(session->getJobQueue().getJobs().at(0).title, "alcir");
        click("goCompare");
        clickTab("compareTabs", 1);
        waitForWidget<QSpinBox>("tuneSeconds")->selectAll();
        QTest::keyClicks(waitForWidget("tuneSeconds"), "1\t");
        click("tune");
        QTRY_VERIFY_WITH_TIMEOUT(getRowCount("studyResults") > 0, timeoutMs);
        click("runStudy");
        QVERIFY(session->getJobQueue().getJobs().at(0).is<StudyJob>());
    }
};

} // namespace goeswith

QTEST_MAIN(goeswith::WindowTest)
#include "window_test.moc"
