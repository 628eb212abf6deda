#pragma once

#include "ui/common/session.h"

#include <QMainWindow>

class QStackedWidget;

namespace goeswith {

class Banner;
class EmptyState;
class NavigationBar;

/// The application's window: the navigation bar, the pages, the message banner and the status bar.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    explicit MainWindow(Session& session);

    /// Restores the window's geometry and opens `workspace`. If that is empty, it reopens the last workspace at the
    /// last page.
    void restoreSession(const QString& workspace);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;
    void closeEvent(QCloseEvent* event) override;

private:
    void addPages();
    void addShareActions();
    void connectSession();
    void showPage(Page page);
    void handleWorkspaceChange();
    void openImportDialog(const QStringList& files);
    void reportJobFailure(const Job& job, const QString& message, JobFailure failure);
    void addForceImportAction(const Job& job);
    void addMissingWeightsActions(const Job& job);

    Session& session_;
    NavigationBar* navigationBar_;
    QStackedWidget* pages_;
    EmptyState* noWorkspaceState_;
    Banner* banner_;
};

} // namespace goeswith
