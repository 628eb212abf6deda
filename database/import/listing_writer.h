#pragma once

#include "database/import/import_context.h"
#include "database/import/product.h"
#include "database/stores/listing_store.h"

namespace goeswith {

/// Stores the listings and codes of the products in one platform file, and collects their links in the
/// `ImportContext` for `synchronizeListings`.
class ListingWriter {
public:
    /// `isCatalog` is false for a file that has only links. Such a file keeps the stored variants and codes.
    ListingWriter(ImportContext& import, const std::string& platform, bool isCatalog);

    void write(std::int64_t key, const Product& product);

private:
    void writeCodes(std::int64_t key, const Product& product);

    ImportContext& import_;
    PlatformImport& platformImport_;
    bool isCatalog_;
    ListingStore store_;
};

} // namespace goeswith
