#pragma once

#include "app/workspace/workspace_data.h"

namespace goeswith {

/// A saved state of the Explore page. It stores ids and names, because indices change with imports.
struct Bookmark {
    std::string seedId;
    std::string category;
    /// The pinned variants, followed by the selected one.
    std::vector<TrainingConfig> configs;

    bool operator==(const Bookmark&) const = default;
};

std::vector<Bookmark> loadBookmarks(const WorkspaceData& data);

/// Returns an edit that replaces all stored bookmarks.
WorkspaceEdit makeBookmarksEdit(const std::vector<Bookmark>& bookmarks);

} // namespace goeswith
