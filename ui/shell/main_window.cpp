#include "ui/shell/main_window.h"

#include "app/services/import/catalog_import.h"
#include "app/services/pack/workspace_pack.h"
#include "ui/catalog/catalog_page.h"
#include "ui/catalog/import_dialog.h"
#include "ui/common/app_settings.h"
#include "ui/common/empty_state.h"
#include "ui/common/view_export.h"
#include "ui/common/widget_factory.h"
#include "ui/compare/compare_page.h"
#include "ui/customers/customers_page.h"
#include "ui/experiments/experiments_page.h"
#include "ui/explore/explore_page.h"
#include "ui/publish/export_dialog.h"
#include "ui/publish/pack_dialog.h"
#include "ui/review/review_page.h"
#include "ui/shell/banner.h"
#include "ui/shell/job_bar.h"
#include "ui/shell/navigation_bar.h"
#include "ui/shell/undo_buttons.h"
#include "ui/shell/welcome_page.h"
#include "ui/train/train_page.h"

#include <QApplication>
#include <QDropEvent>
#include <QFileDialog>
#include <QMenu>
#include <QSettings>
#include <QStackedWidget>

namespace goeswith {
namespace {

constexpr auto geometryKey = "geometry";
constexpr auto pageKey = "page";

} // namespace

MainWindow::MainWindow(Session& session)
    : session_(session), navigationBar_(new NavigationBar), pages_(new QStackedWidget),
      noWorkspaceState_(new EmptyState), banner_(new Banner) {
    addPages();
    addShareActions();
    QBoxLayout* content = makeColumn({banner_, pages_});
    content->setStretch(1, 1);
    QBoxLayout* layout = makeRow({navigationBar_, content});
    layout->setSpacing(0);
    setCentralWidget(wrapLayout(layout));
    setStatusBar(new JobBar(session.getJobQueue()));
    statusBar()->addPermanentWidget(new UndoButtons(session));
    setAcceptDrops(true);
    setWindowTitle("GoesWith");
    resize(1280, 720);
    connect(navigationBar_, &NavigationBar::pageSelected, this, &MainWindow::showPage);
    connectSession();
    showPage(Page::Welcome);
}

void MainWindow::addPages() {
    const auto addPage = [this](QWidget* page) {
        page->setContentsMargins(16, 12, 16, 8);
        pages_->addWidget(page);
    };
    // In the order of `Page`.
    addPage(new WelcomePage(session_));
    addPage(new ExplorePage(session_));
    addPage(new CatalogPage(session_));
    addPage(new TrainPage(session_));
    addPage(new ComparePage(session_));
    auto* reviewPage = new ReviewPage(session_);
    addPage(reviewPage);
    addPage(new CustomersPage(session_));
    addPage(new ExperimentsPage(session_));
    addPage(noWorkspaceState_);

    connect(reviewPage, &ReviewPage::exportRequested, this,
            [this](const Run& run) { (new ExportDialog(session_, run, this))->open(); });
    noWorkspaceState_->showPrompt(tr("No catalog is open"), tr("Open the sample shop, or import your own."),
                                  tr("Go to Welcome"), [this] { showPage(Page::Welcome); });
}

void MainWindow::addShareActions() {
    QMenu* menu = navigationBar_->getShareMenu();
    addAction(menu->addAction(tr("Save this view as PNG or PDF…"), QKeySequence("Ctrl+Shift+S"), this,
                              [this] { promptToSaveView(*pages_->currentWidget()); }));
    QAction* packAction =
        menu->addAction(tr("Pack the workspace into one file…"), this, [this] { openPackDialog(session_, this); });
    connect(menu, &QMenu::aboutToShow, this,
            [this, packAction] { packAction->setEnabled(session_.getContext() != nullptr); });
}

void MainWindow::connectSession() {
    connect(&session_.getNavigator(), &Navigator::pageRequested, this, &MainWindow::showPage);
    connect(&session_.getNavigator(), &Navigator::importRequested, this, &MainWindow::openImportDialog);
    connect(&session_.getErrors(), &ErrorReporter::errorOccurred, banner_, &Banner::showMessage);
    connect(&session_.getWorkspace(), &WorkspaceController::workspaceChanged, this, &MainWindow::handleWorkspaceChange);
    connect(&session_.getJobQueue(), &JobQueue::failed, this, &MainWindow::reportJobFailure);
    connect(&session_.getJobQueue(), &JobQueue::succeeded, this, [this](const Job& job) {
        if (const auto* pack = job.getIf<PackJob>()) {
            banner_->showMessage(tr("The workspace is packed into %1").arg(toQString(pack->file)));
        }
    });
    connect(qApp, &QGuiApplication::applicationStateChanged, this, [this](Qt::ApplicationState state) {
        if (state == Qt::ApplicationActive) {
            session_.getEdits().checkExternalEdits();
        }
    });
}

void MainWindow::restoreSession(const QString& workspace) {
    const QSettings settings;
    restoreGeometry(settings.value(geometryKey).toByteArray());
    if (!workspace.isEmpty()) {
        session_.getWorkspace().open(workspace);
        return;
    }
    const int pageIndex = settings.value(pageKey).toInt();
    const bool isWorkspacePage =
        pageIndex > std::to_underlying(Page::Welcome) && pageIndex < pages_->indexOf(noWorkspaceState_);
    if (const QStringList recent = getRecentWorkspaces(); isWorkspacePage && !recent.isEmpty()) {
        session_.getWorkspace().open(recent.front(), static_cast<Page>(pageIndex));
    }
}

void MainWindow::closeEvent(QCloseEvent*) {
    QSettings settings;
    settings.setValue(geometryKey, saveGeometry());
    settings.setValue(pageKey,
                      std::to_underlying(session_.getContext() ? navigationBar_->getCurrentPage() : Page::Welcome));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!getDroppedFiles(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
    const QStringList files = getDroppedFiles(*event);
    if (files.front().endsWith(packExtension) || isWorkspace(files.front().toStdString())) {
        session_.getWorkspace().open(files.front());
    } else {
        openImportDialog(files);
    }
}

void MainWindow::showPage(Page page) {
    navigationBar_->setCurrentPage(page);
    if (page == Page::Welcome || session_.getContext()) {
        pages_->setCurrentIndex(std::to_underlying(page));
    } else {
        pages_->setCurrentWidget(noWorkspaceState_);
    }
}

void MainWindow::handleWorkspaceChange() {
    setWindowTitle(tr("%1 – GoesWith").arg(toQString(session_.getContext()->getDirectory().filename().string())));
    banner_->hide();
    showPage(navigationBar_->getCurrentPage());
}

void MainWindow::openImportDialog(const QStringList& files) {
    const auto& context = session_.getContext();
    const bool targetsOpenWorkspace =
        context && !context->getData().isSample() && navigationBar_->getCurrentPage() != Page::Welcome;
    (new ImportDialog(session_, targetsOpenWorkspace, files, this))->open();
}

void MainWindow::reportJobFailure(const Job& job, const QString& message, JobFailure failure) {
    banner_->showMessage(message);
    if (failure == JobFailure::OutdatedFile) {
        addForceImportAction(job);
    } else if (failure == JobFailure::MissingWeights) {
        addMissingWeightsActions(job);
    }
}

void MainWindow::addForceImportAction(const Job& job) {
    const auto* importJob = job.getIf<ImportJob>();
    if (importJob == nullptr) {
        return;
    }
    ImportRequest request = importJob->request;
    request.force = true;
    banner_->addActionButton(tr("Import it anyway"), "forceImport", [this, request, directory = job.workspace] {
        session_.getWorkspace().import(toQString(directory), request);
    });
}

void MainWindow::addMissingWeightsActions(const Job& job) {
    banner_->addActionButton(tr("Choose a folder…"), "chooseWeights", [this, job] {
        const QString directory = QFileDialog::getExistingDirectory(this, tr("The folder with the weights"));
        if (!directory.isEmpty()) {
            setWeightsDirectory(directory);
            session_.getJobQueue().enqueue(job);
        }
    });
    if (const auto* trainJob = job.getIf<TrainJob>()) {
        // Color histograms need no weights.
        TrainingConfig config = trainJob->config;
        config.settings[setting::backbone] = "colour";
        banner_->addActionButton(tr("Train with colour"), "useColour", [this, config] {
            session_.getRunList().train(config);
            Q_EMIT session_.getNavigator().configRequested(config);
        });
    }
}

} // namespace goeswith
