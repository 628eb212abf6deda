#include "ui/shell/welcome_page.h"

#include "ui/common/app_settings.h"
#include "ui/common/widget_factory.h"

#include <QDir>
#include <QFileDialog>

namespace goeswith {
namespace {

QBoxLayout* makeActionRow(QPushButton* button, const QString& description) {
    button->setFixedSize(200, 38);
    return makeRow({button, makeNoteLabel(description)});
}

} // namespace

WelcomePage::WelcomePage(Session& session) : workspace_(session.getWorkspace()), recentLayout_(makeColumn({})) {
    QLabel* logo = makeLabel();
    logo->setPixmap(QIcon(":/icons/goeswith.svg").pixmap(64));
    QPushButton* sampleButton =
        makeButton(tr("Open the sample shop"), "openSample", [this] { workspace_.openSample(); }, "primary");
    QPushButton* importButton = makeButton(tr("Import a catalog…"), "importCatalog",
                                           [&session] { Q_EMIT session.getNavigator().importRequested({}); });
    QPushButton* openButton = makeButton(tr("Open a workspace…"), "openWorkspace", [this] { promptForWorkspace(); });
    recentLayout_->setSpacing(2);
    QBoxLayout* content = makeColumn(
        {2, makeRow({logo, makeLabel("GoesWith", "hero"), 1}),
         makeLabel(tr("Find what goes with any product, even one that nobody has bought yet."), "heading"), makeLabel(),
         makeActionRow(sampleButton,
                       tr("A synthetic shop of 1,008 drawn items and their orders. It needs no network.")),
         makeActionRow(importButton,
                       tr("Your shop's product and order exports. You can also drop them on this window.")),
         makeActionRow(openButton, tr("A folder that GoesWith made earlier. Drop a packed workspace on this window.")),
         recentLayout_, 3});
    content->setSpacing(12);
    QWidget* center = wrapLayout(content);
    center->setFixedWidth(580);
    setLayout(makeRow({1, center, 1}));

    connect(&workspace_, &WorkspaceController::workspaceChanged, this, &WelcomePage::updateRecentList);
    updateRecentList();
}

void WelcomePage::promptForWorkspace() {
    const QString directory = QFileDialog::getExistingDirectory(this, tr("Open a workspace"));
    if (!directory.isEmpty()) {
        workspace_.open(directory);
    }
}

void WelcomePage::updateRecentList() {
    clearLayout(recentLayout_);
    const QStringList directories = getRecentWorkspaces();
    if (!directories.isEmpty()) {
        recentLayout_->addWidget(makeLabel(tr("RECENT"), "section"));
    }
    for (const QString& directory : directories) {
        QPushButton* link = makeButton(
            escapeMnemonics(QDir(directory).dirName()), "recent", [this, directory] { workspace_.open(directory); },
            "link");
        link->setToolTip(makeTooltip(directory));
        recentLayout_->addWidget(link, 0, Qt::AlignLeft);
    }
}

} // namespace goeswith
