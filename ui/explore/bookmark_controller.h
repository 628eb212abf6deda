#pragma once

#include "ui/explore/explore_controller.h"

namespace goeswith {

/// The content of one presentation slide, before its lists are ranked and its images decoded.
struct SlideRequest {
    ItemIndex seedItem = noItem;
    CategoryIndex targetCategory = noCategory;
    std::vector<Run> runs;
};

/// Stores views of Explore as bookmarks in the workspace, and selects those that can be presented.
class BookmarkController : public ViewController {
    Q_OBJECT

public:
    explicit BookmarkController(ExploreController& explore) : ViewController(explore.getSession()), explore_(explore) {}

    /// Reports an error and returns no bookmarks if they cannot be read.
    std::vector<Bookmark> readBookmarks() const;
    /// Adds a bookmark for the current view, or removes it if it exists.
    void toggleCurrentView();
    /// Returns a request for each bookmark whose seed, category and at least one run still exist. If there are no
    /// bookmarks, the current view is used.
    std::vector<SlideRequest> makeSlideRequests() const;

private:
    ExploreController& explore_;
};

} // namespace goeswith
