#include "ui/explore/bookmark_button.h"

#include "ui/common/text_format.h"
#include "ui/explore/presentation_dialog.h"

#include <QMenu>
#include <QScreen>

namespace goeswith {

BookmarkButton::BookmarkButton(ExploreController& explore)
    : QPushButton(tr("Bookmarks")), explore_(explore), controller_(explore) {
    setObjectName("bookmarks");
    setProperty("role", "link");
    setMenu(new QMenu(this));
    toggleAction_ = addAction(tr("Bookmark this view, or forget it"), QKeySequence("Ctrl+D"), &controller_,
                              &BookmarkController::toggleCurrentView);
    presentAction_ = addAction(tr("Present the bookmarks"), Qt::Key_F5, this, &BookmarkButton::startPresentation);
    connect(menu(), &QMenu::aboutToShow, this, &BookmarkButton::populateMenu);
}

void BookmarkButton::populateMenu() {
    constexpr int maxNameLength = 40;
    menu()->clear();
    menu()->addActions({toggleAction_, presentAction_});
    menu()->addSeparator();
    const Catalog& catalog = controller_.getCatalog();
    const std::optional<Bookmark> currentView = explore_.makeBookmark();
    for (const Bookmark& bookmark : controller_.readBookmarks()) {
        if (const auto seedItem = catalog.findItem(bookmark.seedId)) {
            const QString caption = tr("%1  →  %2")
                                        .arg(formatTitle(catalog[*seedItem]).left(maxNameLength),
                                             toQString(bookmark.category).right(maxNameLength));
            QAction* action =
                menu()->addAction(escapeMnemonics(caption), [this, bookmark] { explore_.restoreBookmark(bookmark); });
            action->setCheckable(true);
            action->setChecked(currentView == bookmark);
        }
    }
}

void BookmarkButton::startPresentation() {
    auto* dialog = new PresentationDialog(controller_.getSession(), controller_.makeSlideRequests(), window());
    dialog->setModal(true);
    dialog->setGeometry(screen()->geometry());
    dialog->showFullScreen();
}

} // namespace goeswith
