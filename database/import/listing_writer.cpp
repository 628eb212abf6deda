#include "database/import/listing_writer.h"

#include "core/util/strings.h"
#include "database/stores/link_store.h"

#include <ranges>

namespace goeswith {

ListingWriter::ListingWriter(ImportContext& import, const std::string& platform, bool isCatalog)
    : import_(import), platformImport_(import.platforms[platform]), isCatalog_(isCatalog),
      store_(import.workspace, platform) {
    platformImport_.hasCatalog = platformImport_.hasCatalog || isCatalog;
    if (getPrimaryPlatform(import.workspace).empty() || (isCatalog && !import.registry.isFeed(platform))) {
        setPrimaryPlatform(import.workspace, platform);
    }
}

void ListingWriter::write(std::int64_t key, const Product& product) {
    const std::optional<Listing> stored = store_.findListing(key);
    if (platformImport_.itemKeys.insert(key).second && stored) {
        ++platformImport_.knownItemCount;
    }
    Listing listing{.presence = Presence::Current, .reference = product.reference, .record = product.record};
    if (product.hasMalformedRow) {
        listing = stored.value_or(listing);
        listing.presence = Presence::Outdated;
    } else {
        if (stored && !isCatalog_) {
            listing.reference = stored->reference;
            listing.record = stored->record;
        }
        listing.record.title = product.record.title.empty() && stored ? stored->record.title : product.record.title;
        if (product.links) {
            platformImport_.linkTexts[key] = *product.links;
        }
        listing.areLinksKnown =
            platformImport_.linkTexts.contains(key) || (!isCatalog_ && stored && stored->areLinksKnown);
        writeCodes(key, product);
    }
    store_.storeListing(key, listing);
}

void ListingWriter::writeCodes(std::int64_t key, const Product& product) {
    auto codes = product.codes | std::views::transform(foldCase) | std::ranges::to<std::set>();
    codes.erase("");
    if (isCatalog_) {
        import_.codes.replaceCodes(key, std::move(codes));
    } else {
        import_.codes.addCodes(key, codes);
    }
}

} // namespace goeswith
