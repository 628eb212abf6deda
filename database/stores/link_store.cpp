#include "database/stores/link_store.h"

#include "database/stores/catalog_store.h"

namespace goeswith {
namespace {

constexpr auto primaryPlatformProperty = "platform";
constexpr auto importTimesSetting = "import times";
constexpr auto savedImportTimesSetting = "saved import times";
/// Each export includes the changes of earlier pending exports, so only the most recent ones are kept.
constexpr int maxPendingExportCount = 8;

class PendingListWriter {
public:
    PendingListWriter(Connection& connection, std::string platform)
        : insert_(connection.prepare("INSERT INTO pending_lists VALUES (?, ?, ?, ?, ?)")),
          platform_(std::move(platform)) {}

    void write(std::int64_t seedKey, const PendingList& row) {
        insert_.bindAll(platform_, seedKey, row.exportId, row.isDormant, Json(row.links).dump()).step();
    }

private:
    Statement insert_;
    std::string platform_;
};

} // namespace

std::string getPrimaryPlatform(Workspace& workspace) {
    return workspace.getProperty(primaryPlatformProperty);
}

void setPrimaryPlatform(Workspace& workspace, const std::string& platform) {
    workspace.setProperty(primaryPlatformProperty, platform);
}

std::optional<std::chrono::sys_seconds> loadImportTime(Workspace& workspace, const std::string& platform) {
    const Json seconds = workspace.getSetting(importTimesSetting)[platform];
    if (!seconds.is_number()) {
        return std::nullopt;
    }
    return std::chrono::sys_seconds(std::chrono::seconds(seconds.get<std::int64_t>()));
}

void storeImportTime(Workspace& workspace, const std::string& platform) {
    Json times = workspace.getSetting(importTimesSetting);
    times[platform] = std::chrono::system_clock::to_time_t(std::chrono::system_clock::now());
    workspace.setSetting(importTimesSetting, times);
}

void saveImportTimes(Workspace& workspace) {
    workspace.setSetting(savedImportTimesSetting, workspace.getSetting(importTimesSetting));
}

void swapImportTimes(Workspace& workspace) {
    const Json saved = workspace.getSetting(savedImportTimesSetting);
    saveImportTimes(workspace);
    workspace.setSetting(importTimesSetting, saved);
}

LinksByKey loadLinksByKey(Workspace& workspace, const std::string& platform) {
    Connection& connection = workspace.getConnection();
    LinksByKey links;
    for (Statement row =
             connection.prepare("SELECT seed, text, coalesce(item, ?2), origin, sequence, export_id FROM shop_links "
                                "WHERE platform = ?1 ORDER BY seed, position",
                                platform, noItem);
         row.step();) {
        links[row.getInteger(0)].live.push_back({.text = row.getText(1),
                                                 .item = static_cast<ItemIndex>(row.getInteger(2)),
                                                 .origin = static_cast<LinkOrigin>(row.getInteger(3)),
                                                 .sequence = row.getInteger(4),
                                                 .exportId = row.getInteger(5)});
    }
    for (Statement row =
             connection.prepare("SELECT seed, export_id, is_dormant, links FROM pending_lists WHERE platform = ? "
                                "ORDER BY seed, export_id",
                                platform);
         row.step();) {
        links[row.getInteger(0)].pending.push_back({.exportId = row.getInteger(1),
                                                    .isDormant = row.getInteger(2) != 0,
                                                    .links = Json::parse(row.getView(3)).get<LinkList>()});
    }
    for (Statement row =
             connection.prepare("SELECT seed, item, sequence FROM deleted_links WHERE platform = ?", platform);
         row.step();) {
        links[row.getInteger(0)].deleted.push_back(
            {.item = static_cast<ItemIndex>(row.getInteger(1)), .sequence = row.getInteger(2)});
    }
    return links;
}

void storeLinksByKey(Workspace& workspace, const std::string& platform, const LinksByKey& links) {
    Connection& connection = workspace.getConnection();
    std::array deletions{connection.prepare("DELETE FROM shop_links WHERE platform = ? AND seed = ?"),
                         connection.prepare("DELETE FROM pending_lists WHERE platform = ? AND seed = ?"),
                         connection.prepare("DELETE FROM deleted_links WHERE platform = ? AND seed = ?")};
    Statement insertLive = connection.prepare("INSERT INTO shop_links VALUES (?, ?, ?, ?, nullif(?, -1), ?, ?, ?)");
    Statement insertDeleted = connection.prepare("INSERT INTO deleted_links VALUES (?, ?, ?, ?)");
    PendingListWriter pendingWriter(connection, platform);
    for (const auto& [seedKey, product] : links) {
        for (Statement& deletion : deletions) {
            deletion.bindAll(platform, seedKey).step();
        }
        for (int position = 0; const Link& link : product.live) {
            insertLive
                .bindAll(platform, seedKey, ++position, link.text, link.item, std::to_underlying(link.origin),
                         link.sequence, link.exportId)
                .step();
        }
        for (const PendingList& row : product.pending) {
            pendingWriter.write(seedKey, row);
        }
        for (const DeletedLink& link : product.deleted) {
            insertDeleted.bindAll(platform, seedKey, link.item, link.sequence).step();
        }
    }
}

void resolveLinkTargets(Workspace& workspace,
                        const std::function<ItemIndex(std::string_view linkText)>& findTargetKey) {
    struct ResolvedLink {
        ItemIndex targetKey = noItem;
        std::string platform;
        std::int64_t seedKey = 0;
        std::int64_t position = 0;
    };
    Connection& connection = workspace.getConnection();
    std::vector<ResolvedLink> resolvedLinks;
    for (Statement row = connection.prepare("SELECT text, platform, seed, position FROM shop_links WHERE item IS NULL");
         row.step();) {
        if (const ItemIndex key = findTargetKey(row.getView(0)); key != noItem) {
            resolvedLinks.push_back({.targetKey = key,
                                     .platform = row.getText(1),
                                     .seedKey = row.getInteger(2),
                                     .position = row.getInteger(3)});
        }
    }
    Statement update =
        connection.prepare("UPDATE shop_links SET item = ? WHERE platform = ? AND seed = ? AND position = ?");
    for (const ResolvedLink& link : resolvedLinks) {
        update.bindAll(link.targetKey, link.platform, link.seedKey, link.position).step();
    }
}

std::vector<std::string> loadUnresolvedLinkTexts(Workspace& workspace) {
    std::vector<std::string> texts;
    for (Statement row = workspace.getConnection().prepare("SELECT text FROM shop_links WHERE item IS NULL");
         row.step();) {
        texts.push_back(row.getText(0));
    }
    return texts;
}

std::vector<Listing> loadListings(Workspace& workspace, const Catalog& catalog, const std::string& platform) {
    const Transaction transaction(workspace.getConnection(), Transaction::Mode::Read);
    const std::vector<ItemIndex> indexByKey = loadIndexByKey(workspace, catalog);
    // Another process may have added items since `catalog` was read.
    const auto findIndex = [&](std::int64_t key) {
        return key >= 0 && key < std::ssize(indexByKey) ? indexByKey[key] : noItem;
    };
    const auto convertKeys = [&](auto& links) {
        for (auto& link : links) {
            link.item = findIndex(link.item);
        }
    };
    std::vector<Listing> listings(catalog.size());
    for (Statement row = workspace.getConnection().prepare(
             "SELECT item, presence, reference, record, links_known FROM listings WHERE platform = ?", platform);
         row.step();) {
        if (const ItemIndex item = findIndex(row.getInteger(0)); item != noItem) {
            listings[item] = {.presence = static_cast<Presence>(row.getInteger(1)),
                              .reference = row.getText(2),
                              .record = Json::parse(row.getView(3)).get<ListingRecord>(),
                              .areLinksKnown = row.getInteger(4) != 0};
        }
    }
    for (auto& [seedKey, links] : loadLinksByKey(workspace, platform)) {
        convertKeys(links.live);
        convertKeys(links.deleted);
        for (PendingList& row : links.pending) {
            convertKeys(row.links);
        }
        if (const ItemIndex item = findIndex(seedKey); item != noItem) {
            listings[item].links = std::move(links);
        }
    }
    return listings;
}

void storePendingExport(Workspace& workspace, const Catalog& catalog, const std::string& platform,
                        std::int64_t fileTime, std::span<const ExportedList> lists) {
    Connection& connection = workspace.getConnection();
    std::vector<ItemIndex> keys(catalog.size());
    for (Statement row = connection.prepare("SELECT key, id FROM items WHERE merged_into IS NULL"); row.step();) {
        keys.at(catalog.findItem(row.getView(1)).value_or(noItem)) = static_cast<ItemIndex>(row.getInteger(0));
    }
    const std::int64_t exportId = connection.queryInteger(
        "INSERT INTO exports (platform, file_time) VALUES (?, ?) RETURNING id", platform, fileTime);
    PendingListWriter writer(connection, platform);
    for (const auto& [seedItem, links] : lists) {
        PendingList row{.exportId = exportId, .links = *links};
        for (Link& link : row.links) {
            link.item = link.item == noItem ? noItem : keys[link.item];
            if (link.origin != LinkOrigin::HandPicked && link.exportId == 0) {
                link.exportId = exportId;
            }
        }
        writer.write(keys[seedItem], row);
    }
    connection
        .prepare("DELETE FROM pending_lists WHERE platform = ?1 AND export_id NOT IN "
                 "(SELECT id FROM exports WHERE platform = ?1 ORDER BY id DESC LIMIT ?2)",
                 platform, maxPendingExportCount)
        .step();
}

std::int64_t findFirstExportAfter(Workspace& workspace, const std::string& platform, std::int64_t fileTime) {
    return workspace.getConnection().queryInteger(
        "SELECT coalesce(min(id), (SELECT max(id) FROM exports) + 1) FROM exports "
        "WHERE platform = ? AND file_time > ?",
        platform, fileTime);
}

void deleteLinksOfUnknownItems(Workspace& workspace) {
    Connection& connection = workspace.getConnection();
    const std::int64_t lastKey = connection.queryInteger("SELECT max(key) FROM items");
    connection
        .prepare("DELETE FROM pending_lists WHERE seed > ?1 OR "
                 "EXISTS (SELECT 1 FROM json_each(links) WHERE value ->> 'item' > ?1)",
                 lastKey)
        .step();
    connection.prepare("DELETE FROM deleted_links WHERE max(seed, item) > ?", lastKey).step();
}

ExportPreferences loadExportPreferences(Workspace& workspace, const std::string& format) {
    const Json stored = workspace.getSetting("export " + format);
    return stored.is_null() ? ExportPreferences() : stored.get<ExportPreferences>();
}

void storeExportPreferences(Workspace& workspace, const std::string& format, const ExportPreferences& preferences) {
    workspace.setSetting("export " + format, preferences);
}

} // namespace goeswith
