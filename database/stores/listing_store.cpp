#include "database/stores/listing_store.h"

namespace goeswith {

ListingStore::ListingStore(Workspace& workspace, std::string platform)
    : connection_(workspace.getConnection()), platform_(std::move(platform)),
      select_(
          connection_.prepare("SELECT reference, record, links_known FROM listings WHERE platform = ? AND item = ?")),
      upsert_(connection_.prepare("INSERT INTO listings VALUES (?1, ?2, ?3, ?4, ?5, ?6) ON CONFLICT DO UPDATE SET "
                                  "presence = ?3, reference = ?4, record = ?5, links_known = ?6")) {}

bool ListingStore::hasListings() {
    return connection_.queryInteger("SELECT EXISTS (SELECT 1 FROM listings WHERE platform = ?)", platform_) != 0;
}

std::optional<Listing> ListingStore::findListing(std::int64_t key) {
    std::optional<Listing> listing;
    for (select_.bindAll(platform_, key); select_.step();) {
        listing = Listing{.reference = select_.getText(0),
                          .record = Json::parse(select_.getView(1)).get<ListingRecord>(),
                          .areLinksKnown = select_.getInteger(2) != 0};
    }
    return listing;
}

void ListingStore::storeListing(std::int64_t key, const Listing& listing) {
    upsert_
        .bindAll(platform_, key, std::to_underlying(listing.presence), listing.reference,
                 Json(listing.record).dump(-1, ' ', false, Json::error_handler_t::replace), listing.areLinksKnown)
        .step();
}

std::vector<ListedItem> ListingStore::loadListedItems() {
    std::vector<ListedItem> items;
    Statement row = connection_.prepare("SELECT key, id, record ->> 'platformId', title, image, presence "
                                        "FROM listings JOIN items ON key = item WHERE platform = ?",
                                        platform_);
    while (row.step()) {
        items.push_back({.key = row.getInteger(0),
                         .id = row.getText(1),
                         .platformId = row.getText(2),
                         .title = row.getText(3),
                         .image = row.getText(4),
                         .presence = static_cast<Presence>(row.getInteger(5))});
    }
    return items;
}

std::vector<std::int64_t> ListingStore::loadUndeletedKeys() {
    std::vector<std::int64_t> keys;
    Statement row = connection_.prepare("SELECT item FROM listings WHERE platform = ? AND presence != ?", platform_,
                                        std::to_underlying(Presence::Deleted));
    while (row.step()) {
        keys.push_back(row.getInteger(0));
    }
    return keys;
}

void ListingStore::raisePresence(std::span<const std::int64_t> keys, Presence presence) {
    Statement update =
        connection_.prepare("UPDATE listings SET presence = max(presence, ?) WHERE platform = ? AND item = ?");
    for (const std::int64_t key : keys) {
        update.bindAll(std::to_underlying(presence), platform_, key).step();
    }
}

} // namespace goeswith
