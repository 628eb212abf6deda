#pragma once

#include "core/links/listing.h"
#include "database/stores/workspace.h"

namespace goeswith {

/// The identifying fields of an item that has a listing.
struct ListedItem {
    std::int64_t key = 0;
    std::string id;
    std::string platformId;
    std::string title;
    std::string image;
    Presence presence = Presence::Current;
};

/// One platform's rows of the table `listings`, by item key. `Listing::links` is stored separately, in link_store.h.
class ListingStore {
public:
    ListingStore(Workspace& workspace, std::string platform);

    bool hasListings();
    /// Loads only `reference`, `record` and `areLinksKnown`.
    std::optional<Listing> findListing(std::int64_t key);
    void storeListing(std::int64_t key, const Listing& listing);

    std::vector<ListedItem> loadListedItems();
    /// The keys of the listings whose presence is not `Presence::Deleted`.
    std::vector<std::int64_t> loadUndeletedKeys();
    /// Sets the presence of each of `keys` to the maximum of its stored value and `presence`.
    void raisePresence(std::span<const std::int64_t> keys, Presence presence);

private:
    Connection& connection_;
    std::string platform_;
    Statement select_;
    Statement upsert_;
};

} // namespace goeswith
