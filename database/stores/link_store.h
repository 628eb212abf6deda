#pragma once

#include "core/links/listing.h"
#include "database/stores/workspace.h"

#include <chrono>
#include <unordered_map>

namespace goeswith {

/// The platform whose links the Review page and the plain formats use. Empty if no platform export was imported.
std::string getPrimaryPlatform(Workspace& workspace);
void setPrimaryPlatform(Workspace& workspace, const std::string& platform);

/// The maximum age of the last import at the time of an export. An exported file replaces whole link lists, so it must
/// be based on recent data.
inline constexpr std::chrono::hours maxImportAge(48);

/// The time at which the products of `platform` were last imported; nullopt if it is unknown.
std::optional<std::chrono::sys_seconds> loadImportTime(Workspace& workspace, const std::string& platform);
/// Sets the import time of `platform` to the current time.
void storeImportTime(Workspace& workspace, const std::string& platform);
/// Saves the current import times for `swapImportTimes`. Call it before `storeImportTime`.
void saveImportTimes(Workspace& workspace);
/// Swaps the current and the saved import times, to undo or redo the last import.
void swapImportTimes(Workspace& workspace);

/// Links by seed item key. Every `item` field also holds an item key, not a catalog index.
using LinksByKey = std::unordered_map<std::int64_t, ProductLinks>;
LinksByKey loadLinksByKey(Workspace& workspace, const std::string& platform);
/// Replaces the stored links of each seed in `links`.
void storeLinksByKey(Workspace& workspace, const std::string& platform, const LinksByKey& links);

/// Calls `findTargetKey` with the text of each imported link, on any platform, that has no target item, and stores the
/// keys that it finds. `findTargetKey` returns `noItem` for an unknown target.
void resolveLinkTargets(Workspace& workspace, const std::function<ItemIndex(std::string_view linkText)>& findTargetKey);
/// The texts of the imported links, on any platform, that have no target item.
std::vector<std::string> loadUnresolvedLinkTexts(Workspace& workspace);

/// Returns one listing for each item of `catalog`, with catalog indices in its links.
std::vector<Listing> loadListings(Workspace& workspace, const Catalog& catalog, const std::string& platform);

/// A product's links in an exported file.
struct ExportedList {
    ItemIndex seedItem = 0;
    const LinkList* links = nullptr;
};

/// Records an export to `platform` as pending until an import confirms it. `fileTime` is the file's `getFileTime`.
void storePendingExport(Workspace& workspace, const Catalog& catalog, const std::string& platform,
                        std::int64_t fileTime, std::span<const ExportedList> lists);
/// The id of the first export that was written after `fileTime`, or one past the last id.
std::int64_t findFirstExportAfter(Workspace& workspace, const std::string& platform, std::int64_t fileTime);

/// Deletes the pending and deleted links that refer to items that an undone import had added.
void deleteLinksOfUnknownItems(Workspace& workspace);

/// The options of the last export in one format.
struct ExportPreferences {
    bool includesUnreviewed = false;
    bool assumesNoLinks = false;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ExportPreferences, includesUnreviewed, assumesNoLinks)

ExportPreferences loadExportPreferences(Workspace& workspace, const std::string& format);
void storeExportPreferences(Workspace& workspace, const std::string& format, const ExportPreferences& preferences);

} // namespace goeswith
