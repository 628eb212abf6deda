#include "app/services/review/rule_edits.h"
#include "app/workspace/workspace_context.h"
#include "database/stores/workspace.h"
#include "tests/support/window_driver.h"

namespace goeswith {

/// Tests the window while another connection or process writes to its workspace.
class SharedWorkspaceTest : public QObject, WindowDriver {
    Q_OBJECT

    Path directory_ = temporaryDirectory / "workspace";

    std::string writeItems(const std::string& name, const std::string& rows) const {
        return temporaryDirectory.createFile(name, "id,title,category,price\n" + rows);
    }

private Q_SLOTS:
    void init() {
        setUpWindow();
        importToyCatalog(temporaryDirectory, directory_);
        openWorkspace(directory_, "Catalog");
    }
    void cleanup() { tearDownWindow(); }

    void externalImportIsDetectedAndCanBeUndone() {
        QCOMPARE(runProgram({"import", directory_, writeItems("more.csv", "new,New,Lamps,5\n")}).exitCode, 0);
        QTRY_COMPARE(getCatalog().size(), 301);
        QCOMPARE(waitForWidget<QPushButton>("undo")->text(), "Undo: import more.csv");
        click("undo");
        QTRY_COMPARE_WITH_TIMEOUT(getCatalog().size(), 300, timeoutMs);
        click("redo");
        QTRY_COMPARE_WITH_TIMEOUT(getCatalog().size(), 301, timeoutMs);
    }

    // This thread holds the lock, so an edit that blocked on it would time out.
    void editIsQueuedWhileWorkspaceIsLocked() {
        Workspace otherConnection(directory_);
        Transaction lock(otherConnection.getConnection());
        QVERIFY(session->getEdits().submitRules({makeItemRule(getCatalog(), noItem, 0, RuleAction::Hide)}));
        QVERIFY(session->getEdits().submitRules({makeItemRule(getCatalog(), noItem, 0, RuleAction::Pin)}));
        QVERIFY(getLabelText("queuedWrites").endsWith(": 2"));
        session->getEdits().undo();
        QVERIFY(getLabelText("bannerMessage").contains("being written to"));
        lock.commit();
        QTRY_COMPARE(session->getContext()->getRules()->getAction(RuleScope::Item, noItem, 0), RuleAction::Pin);
        QCOMPARE(listRules(WorkspaceContext(directory_).getData()).at(0).action, RuleAction::Pin);
    }

    void queuedEditIsStoredOnClose() {
        Workspace otherConnection(directory_);
        Transaction lock(otherConnection.getConnection());
        QVERIFY(session->getEdits().submitRules({makeItemRule(getCatalog(), noItem, 0, RuleAction::Hide)}));
        lock.commit();
        destroyWindow();
        QCOMPARE(listRules(WorkspaceContext(directory_).getData()).size(), 1);
    }

    void olderFileIsImportedOnlyAfterConfirmation() {
        const std::string file = writeItems("old.csv", "00.0.0,Old title,Lamps,5\n");
        std::filesystem::last_write_time(file, std::filesystem::last_write_time(file) - std::chrono::days(7));
        session->getWorkspace().import(toQString(directory_.string()), {.items = file});
        QVERIFY(getLabelText("bannerMessage").contains("is older than items.csv"));
        click("forceImport");
        QTRY_COMPARE_WITH_TIMEOUT(getCatalog()[0].title, "Old title", timeoutMs);
    }
};

} // namespace goeswith

QTEST_MAIN(goeswith::SharedWorkspaceTest)
#include "shared_workspace_test.moc"
