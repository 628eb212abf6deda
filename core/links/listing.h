#pragma once

#include "core/links/link.h"

namespace goeswith {

/// The fields of a product that a platform's link file needs, exactly as they were imported.
struct ListingRecord {
    /// The platform's own immutable id, such as WooCommerce's ID. May be empty.
    std::string platformId;
    /// The product's own SKU on WooCommerce, and its handle on Shopify. May be empty.
    std::string code;
    std::string title;
    /// On Shopify, the option columns, which are the header of `variantRows`.
    std::vector<std::string> variantColumns;
    /// On Google, each row has a variant's id, followed by its links.
    std::vector<std::vector<std::string>> variantRows;
    bool isDownloadable = false;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(ListingRecord, platformId, code, title, variantColumns, variantRows,
                                                isDownloadable)

/// How a product appeared in the platform's latest import. The numeric values are stored in the workspace.
enum class Presence {
    /// No import from the platform had the product. Never stored.
    Unlisted = -1,
    Current = 0,
    /// The import had only new products, or a malformed row for this one.
    Outdated = 1,
    /// The product was absent from an import that lacked more than a quarter of the products.
    Missing = 2,
    /// The product was absent from an import that had at least three quarters of the products.
    Deleted = 3
};

/// One product on one platform.
struct Listing {
    Presence presence = Presence::Unlisted;
    /// The `Link::text` of a link to this product.
    std::string reference;
    ListingRecord record;
    /// Whether the product's latest import had the links column.
    bool areLinksKnown = false;
    ProductLinks links;
};

} // namespace goeswith
