#include "app/services/recommendation/bookmarks.h"

#include "database/stores/workspace.h"

namespace goeswith {
namespace {

constexpr auto bookmarksSettingKey = "bookmarks";

} // namespace

std::vector<Bookmark> loadBookmarks(const WorkspaceData& data) {
    std::vector<Bookmark> bookmarks;
    for (const Json& entry : Workspace(data.getDirectory()).getSetting(bookmarksSettingKey)) {
        bookmarks.push_back({.seedId = entry.at("seed").get<std::string>(),
                             .category = entry.at("category").get<std::string>(),
                             .configs = entry.at("recipes").get<std::vector<TrainingConfig>>()});
    }
    return bookmarks;
}

WorkspaceEdit makeBookmarksEdit(const std::vector<Bookmark>& bookmarks) {
    Json entries = Json::array();
    for (const Bookmark& bookmark : bookmarks) {
        entries.push_back({{"seed", bookmark.seedId}, {"category", bookmark.category}, {"recipes", bookmark.configs}});
    }
    return {.label = "change the bookmarks", .settings = {{bookmarksSettingKey, entries}}};
}

} // namespace goeswith
