#include "app/services/import/catalog_import.h"
#include "app/services/import/sample_import.h"
#include "app/services/recommendation/bookmarks.h"
#include "app/services/review/edit_history.h"
#include "app/services/training/run_training.h"
#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "database/formats/file_io.h"
#include "tests/support/window_driver.h"
#include "ui/common/view_export.h"

#include <QAccessible>
#include <QDialog>
#include <QMenu>
#include <QPushButton>
#include <QToolButton>

namespace goeswith {

/// End-to-end tests of bookmarks, slides and packs, and of accessibility and state restoration.
class PresenterTest : public QObject, WindowDriver {
    Q_OBJECT

    Path getWorkspacePath() const { return temporaryDirectory / "workspace"; }

    void importCatalogAndCustomers() const {
        importToyCatalog(temporaryDirectory, getWorkspacePath());
        importToyCustomers(temporaryDirectory, getWorkspacePath());
    }

    /// Trains one complement model and one customer model, for as few iterations as give results.
    void trainRuns() const {
        const WorkspaceContext context(getWorkspacePath());
        trainRun(context,
                 makeTrainingConfig(context.getData(), "alcir-plus", {{"epochs", 1}, {"ensemble", false}}, 1, true),
                 "quick", {});
        trainRun(context, makeTrainingConfig(context.getData(), "als-implicit", {{"iterations", 2}}, 1, true), "", {});
    }

    void trainAndExplore() const {
        trainRuns();
        openWorkspace(getWorkspacePath(), "Explore");
        waitForCards("suggestions", 20);
    }

    /// Shows each tab of each page, and calls `visitor` for it.
    void forEachView(const std::function<void()>& visitor) const {
        for (const char* page :
             {"Welcome", "Explore", "Catalog", "Train", "Compare", "Review", "Customers", "Experiments"}) {
            click(QString("go") + page);
            visitor();
            for (QTabWidget* tabs : findVisibleWidgets<QTabWidget>({})) {
                for (int tab = tabs->count() - 1; tab >= 0; --tab) {
                    tabs->setCurrentIndex(tab);
                    visitor();
                }
            }
        }
    }

private Q_SLOTS:
    void init() { setUpWindow(); }
    void cleanup() { tearDownWindow(); }

    void droppedPackOpensWithSuggestions() {
        importCatalogAndCustomers();
        trainRuns();
        QCOMPARE(runProgram({"pack", getWorkspacePath(), temporaryDirectory / "demo.goeswith", "--customers"}).exitCode,
                 0);
        dropFiles({}, {temporaryDirectory / "demo.goeswith"});
        waitForCards("suggestions", 20);
        QCOMPARE(session->getContext()->getDirectory().filename(), "demo");
        QVERIFY(session->getJobQueue().getJobs().empty());
    }

    void bookmarksAreStoredRestoredAndPresented() {
        importCatalogAndCustomers();
        trainAndExplore();
        const QString firstTitle = getLabelText("seedTitle");
        const auto firstItems = getCardItems("suggestions");
        pressKey(Qt::Key_D, Qt::ControlModifier);
        clickRow("seedGrid", 5);
        QTRY_VERIFY(getCardItems("suggestions") != firstItems);
        const QString secondTitle = getLabelText("seedTitle");
        pressKey(Qt::Key_D, Qt::ControlModifier);
        QCOMPARE(loadBookmarks(session->getContext()->getData()).size(), 2);

        QMenu* menu = waitForWidget<QPushButton>("bookmarks")->menu();
        menu->popup({});
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().at(3)).center());
        QCOMPARE(getLabelText("seedTitle"), firstTitle);
        QTRY_COMPARE(getCardItems("suggestions"), firstItems);

        pressKey(Qt::Key_F5);
        QVERIFY(waitForWidget("slide")->accessibleName().startsWith(firstTitle));
        QVERIFY(waitForWidget("slide")->window()->isFullScreen());
        QTest::keyClick(waitForWidget("slide")->window(), Qt::Key_Right);
        QVERIFY(findVisibleWidgets("slide").front()->accessibleName().startsWith(secondTitle));
        saveViewImage(*waitForWidget("slide"), toQString((temporaryDirectory / "slide.png").string()));
        saveViewImage(*waitForWidget("slide"), toQString((temporaryDirectory / "slide.pdf").string()));
        QCOMPARE(QImage(toQString((temporaryDirectory / "slide.png").string())).width(), 2560);
        QVERIFY(readFile(temporaryDirectory / "slide.pdf").starts_with("%PDF"));
        QTest::keyClick(waitForWidget("slide")->window(), Qt::Key_Escape);
        QVERIFY(findVisibleWidgets("slide").isEmpty());
    }

    void packFromWindowIncludesBookmarks() {
        importToyCatalog(temporaryDirectory, getWorkspacePath());
        const WorkspaceContext context(getWorkspacePath());
        applyEdit(context.getRuleRepository(), makeBookmarksEdit({{"00.0.0", "Lamps", {}}, {"01.0.0", "Lamps", {}}}));
        openWorkspace(getWorkspacePath(), "Catalog");
        QMenu* menu = waitForWidget<QToolButton>("share")->menu();
        menu->popup({});
        QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().back()).center());
        typeText("packFile", toQString((temporaryDirectory / "again.goeswith").string()));
        click("startPack");
        QVERIFY(getLabelText("bannerMessage").contains("packed"));
        QCOMPARE(runProgram({"unpack", temporaryDirectory / "again", temporaryDirectory / "again.goeswith"}).exitCode,
                 0);
        QCOMPARE(loadBookmarks(WorkspaceContext(temporaryDirectory / "again").getData()).size(), 2);
    }

    void everyControlHasAccessibleNameAndKeyboardFocus() {
        createSample(getWorkspacePath());
        trainAndExplore();
        QSet<QString> violations;
        forEachView([&] {
            for (QWidget* widget : findVisibleWidgets({})) {
                const bool isControl = widget->inherits("QAbstractButton") || widget->inherits("QAbstractItemView") ||
                                       widget->inherits("QComboBox") || widget->inherits("QAbstractSpinBox") ||
                                       widget->inherits("QLineEdit") || widget->inherits("QSlider");
                const QWidget* parent = widget->parentWidget();
                const bool isSubcontrol = widget->inherits("QHeaderView") || parent->inherits("QAbstractSpinBox") ||
                                          parent->inherits("QLineEdit") || parent->inherits("QComboBox") ||
                                          parent->inherits("QTabBar");
                const bool hasName = !QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty();
                // The buttons of a group are reached with the arrow keys.
                const auto* button = qobject_cast<QAbstractButton*>(widget);
                const bool isFocusable =
                    (widget->focusPolicy() & Qt::TabFocus) != 0 || (button != nullptr && button->group() != nullptr);
                if (isControl && !isSubcontrol && !(hasName && isFocusable)) {
                    violations << QString("%1 %2: %3")
                                      .arg(widget->metaObject()->className(), widget->objectName(),
                                           hasName ? "no focus" : "no name");
                }
            }
        });
        QVERIFY2(violations.isEmpty(), qPrintable(violations.values().join(", ")));
        QCOMPARE(window->size(), QSize(1280, 720));
    }

    void restartRestoresWorkspaceAndPage() {
        importToyCatalog(temporaryDirectory, temporaryDirectory / "demo");
        openWorkspace(temporaryDirectory / "demo", "Catalog");
        window->close();
        restartWindow();
        window->restoreSession({});
        QTRY_VERIFY(!findVisibleWidgets("catalogTabs").isEmpty());
        QCOMPARE(session->getContext()->getDirectory().filename(), "demo");
    }
};

} // namespace goeswith

QTEST_MAIN(goeswith::PresenterTest)
#include "presenter_test.moc"
