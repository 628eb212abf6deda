#pragma once

#include "tests/support/test_environment.h"
#include "ui/common/card_view.h"
#include "ui/common/curve_plot.h"
#include "ui/common/table_view.h"
#include "ui/common/widget_factory.h"
#include "ui/shell/main_window.h"
#include "ui/shell/theme.h"

#include <QAbstractItemModelTester>
#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QSettings>
#include <QTabWidget>
#include <QTest>

namespace goeswith {

/// Test fixture that drives the main window with mouse and key events. Widgets are found by object name.
class WindowDriver {
public:
    /// Timeout of every wait that may include a worker job.
    static constexpr int timeoutMs = 120'000;

    TemporaryDirectory temporaryDirectory;
    std::unique_ptr<Session> session;
    std::unique_ptr<MainWindow> window;

    /// Shows a new window with default settings and no workspace. Call from `init()`.
    void setUpWindow() {
        isolateUserDirectories(temporaryDirectory);
        QSettings().clear();
        followSystemTheme();
        restartWindow();
    }

    /// Destroys the window and deletes every file that the test wrote. Call from `cleanup()`.
    void tearDownWindow() {
        destroyWindow();
        std::filesystem::remove_all(temporaryDirectory / "");
        std::filesystem::create_directory(temporaryDirectory / "");
    }

    void destroyWindow() {
        window = nullptr;
        session = nullptr;
    }

    /// Replaces the window and its session, as a restart of the program does. Settings and files remain.
    void restartWindow() {
        destroyWindow();
        session = std::make_unique<Session>(GOESWITH_PROGRAM);
        window = std::make_unique<MainWindow>(*session);
        window->show();
        for (const QAbstractItemView* view : window->findChildren<QAbstractItemView*>()) {
            if (qobject_cast<const CardView*>(view) != nullptr || qobject_cast<const TableView*>(view) != nullptr) {
                new QAbstractItemModelTester(view->model(), window.get());
            }
        }
    }

    /// Opens the workspace in `directory` and shows the page `pageName`, without queuing the sample's trainings.
    void openWorkspace(const Path& directory, const QString& pageName) const {
        session->getWorkspace().open(toQString(directory.string()), std::nullopt);
        waitUntil([&] { return session->getContext() != nullptr; }, "the workspace is open");
        click("go" + pageName);
    }

    /// Processes events until `predicate` returns true. Aborts the test after `timeoutMs`.
    static void waitUntil(const std::function<bool()>& predicate, const QString& description) {
        if (!QTest::qWaitFor(predicate, timeoutMs)) {
            qFatal("Timed out after %d ms waiting until %s.", timeoutMs, qPrintable(description));
        }
    }

    /// Returns the visible widgets named `name`. A null name matches every widget.
    template <class Widget = QWidget>
    QList<Widget*> findVisibleWidgets(const QString& name) const {
        QList<Widget*> widgets = window->findChildren<Widget*>(name);
        widgets.removeIf([](const QWidget* widget) { return !widget->isVisible(); });
        return widgets;
    }

    /// Waits until a widget named `name` is visible, and returns the first.
    template <class Widget = QWidget>
    Widget* waitForWidget(const QString& name) const {
        waitUntil([&] { return !findVisibleWidgets<Widget>(name).isEmpty(); }, "widget " + name + " is visible");
        return findVisibleWidgets<Widget>(name).front();
    }

    /// Waits until the card view `name` shows `expectedCount` cards.
    void waitForCards(const QString& name, int expectedCount) const {
        waitUntil([&] { return getCardItems(name).size() == expectedCount; },
                  QString("%1 shows %2 cards").arg(name).arg(expectedCount));
    }

    void click(const QString& name) const {
        QWidget* widget = waitForWidget(name);
        QTest::mouseClick(widget, Qt::LeftButton, {}, {8, widget->height() / 2});
    }

    void clickRow(const QString& name, int row, int column = 0) const {
        auto* view = waitForWidget<QAbstractItemView>(name);
        QTRY_VERIFY_WITH_TIMEOUT(view->model()->rowCount() > row, timeoutMs);
        view->scrollTo(view->model()->index(row, column));
        const QRect cell = view->visualRect(view->model()->index(row, column));
        QTest::mouseClick(view->viewport(), Qt::LeftButton, {}, {cell.left() + 10, cell.center().y()});
    }

    void clickTab(const QString& name, int tabIndex) const {
        QTabBar* tabBar = waitForWidget<QTabWidget>(name)->tabBar();
        QTest::mouseClick(tabBar, Qt::LeftButton, {}, tabBar->tabRect(tabIndex).center());
    }

    /// Replaces the content of the line edit `name` with `input`.
    void typeText(const QString& name, const QString& input) const {
        auto* lineEdit = waitForWidget<QLineEdit>(name);
        lineEdit->selectAll();
        QTest::sendKeyEvent(QTest::Click, lineEdit, Qt::Key_A, input, Qt::NoModifier);
    }

    /// Sends the key through the window system, so that shortcuts receive it.
    void pressKey(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const {
        window->activateWindow();
        QTRY_COMPARE(QGuiApplication::focusWindow(), window->windowHandle());
        QTest::keyClick(window->windowHandle(), key, modifiers);
    }

    void dropFiles(const QString& name, const std::vector<std::string>& files) const {
        QList<QUrl> urls;
        std::ranges::transform(files, std::back_inserter(urls),
                               [](const std::string& file) { return QUrl::fromLocalFile(toQString(file)); });
        QMimeData mimeData;
        mimeData.setUrls(urls);
        QDragEnterEvent enterEvent(QPointF(), Qt::CopyAction, &mimeData, {}, {});
        QDropEvent dropEvent({}, Qt::CopyAction, &mimeData, {}, {});
        QApplication::sendEvent(waitForWidget(name), &enterEvent);
        QApplication::sendEvent(waitForWidget(name), &dropEvent);
    }

    /// Returns the items of the `viewIndex`-th visible card view named `name`; empty if there is no such view.
    QList<ItemIndex> getCardItems(const QString& name, int viewIndex = 0) const {
        QList<ItemIndex> items;
        if (CardView* view = findVisibleWidgets<CardView>(name).value(viewIndex)) {
            std::ranges::transform(view->getModel().getCards(), std::back_inserter(items), &Card::item);
        }
        return items;
    }

    int getRowCount(const QString& name) const { return waitForWidget<QAbstractItemView>(name)->model()->rowCount(); }

    QString getCellText(const QString& name, int row, int column) const {
        return waitForWidget<QAbstractItemView>(name)->model()->index(row, column).data().toString();
    }

    QString getLabelText(const QString& name) const { return waitForWidget<QLabel>(name)->text(); }

    /// Returns the number of points in the first series of the plot `name`.
    std::size_t getPointCount(const QString& name) const {
        const auto& series = waitForWidget<CurvePlot>(name)->getFigure().series;
        return series.empty() ? 0 : series.front().points.size();
    }

    const Catalog& getCatalog() const { return session->getContext()->getCatalog(); }
};

} // namespace goeswith
