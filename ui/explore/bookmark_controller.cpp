#include "ui/explore/bookmark_controller.h"

namespace goeswith {

std::vector<Bookmark> BookmarkController::readBookmarks() const {
    std::vector<Bookmark> bookmarks;
    getSession().getErrors().tryRun([&] { bookmarks = loadBookmarks(getContext()->getData()); });
    return bookmarks;
}

void BookmarkController::toggleCurrentView() {
    std::vector<Bookmark> bookmarks = readBookmarks();
    if (const auto view = explore_.makeBookmark()) {
        if (std::erase(bookmarks, *view) == 0) {
            bookmarks.push_back(*view);
        }
        getSession().getEdits().submitEdit([&](const WorkspaceContext&) { return makeBookmarksEdit(bookmarks); });
    }
}

std::vector<SlideRequest> BookmarkController::makeSlideRequests() const {
    std::vector<Bookmark> bookmarks = readBookmarks();
    if (const auto view = explore_.makeBookmark(); view && bookmarks.empty()) {
        bookmarks.push_back(*view);
    }
    std::vector<SlideRequest> requests;
    for (const Bookmark& bookmark : bookmarks) {
        SlideRequest request{.seedItem = getCatalog().findItem(bookmark.seedId).value_or(noItem),
                             .targetCategory = getCatalog().findCategory(bookmark.category)};
        for (const TrainingConfig& config : bookmark.configs) {
            if (const Run* run = getSession().getRunList().findLatestRun(config)) {
                request.runs.push_back(*run);
            }
        }
        if (request.seedItem != noItem && request.targetCategory != noCategory && !request.runs.empty()) {
            requests.push_back(std::move(request));
        }
    }
    return requests;
}

} // namespace goeswith
