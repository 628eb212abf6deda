#pragma once

#include "ui/explore/bookmark_controller.h"

#include <QPushButton>

namespace goeswith {

/// A menu button that bookmarks Explore's current view, restores a bookmark, and starts the presentation.
class BookmarkButton : public QPushButton {
    Q_OBJECT

public:
    explicit BookmarkButton(ExploreController& explore);

private:
    void populateMenu();
    void startPresentation();

    ExploreController& explore_;
    BookmarkController controller_;
    QAction* toggleAction_ = nullptr;
    QAction* presentAction_ = nullptr;
};

} // namespace goeswith
