#include "core/report/report_table.h"
#include "database/platforms/shopify/shopify.h"

namespace goeswith {
namespace {

constexpr std::size_t maxFileByteCount = 15'000'000;

std::string encodeShopifyHeader(const ListingRecord& record) {
    std::vector<std::string> cells{"Handle", "Title"};
    cells.append_range(record.variantColumns);
    cells.emplace_back(shopifyLinksColumn);
    return formatCsvLine(cells);
}

// Shopify requires the title and every variant's options, and replaces a variant whose options differ. They are
// therefore written exactly as imported, without escaping for spreadsheets.
std::string encodeShopifyProduct(const ListingRecord& record, const LinkList& links) {
    std::string text;
    for (std::size_t variant = 0; variant < std::max<std::size_t>(record.variantRows.size(), 1); ++variant) {
        std::vector<std::string> cells{record.code, variant == 0 ? record.title : ""};
        if (variant < record.variantRows.size()) {
            cells.append_range(record.variantRows[variant]);
        }
        cells.resize(2 + record.variantColumns.size());
        cells.push_back(variant == 0 ? joinLinkTexts(links, "; ") : "");
        text += formatCsvLine(cells);
    }
    return text;
}

std::vector<std::string> encodeShopifyFile(const LinkFileInput& input) {
    std::vector<std::string> parts;
    // Shopify treats an empty cell as a value, so products with different option columns go into separate files.
    std::map<std::vector<std::string>, std::size_t> openPartByColumns;
    for (const LinkRow& row : input.rows) {
        const ListingRecord& record = input.listings[row.seedItem].record;
        const std::string text = encodeShopifyProduct(record, *row.links);
        const auto [openPart, isNew] = openPartByColumns.try_emplace(record.variantColumns);
        if (isNew || parts[openPart->second].size() + text.size() > maxFileByteCount) {
            openPart->second = parts.size();
            parts.push_back(encodeShopifyHeader(record));
        }
        parts[openPart->second] += text;
    }
    return parts.empty() ? std::vector{encodeShopifyHeader({})} : parts;
}

} // namespace

LinkFormat makeShopifyLinkFormat() {
    return {.name = shopifyPlatform,
            .label = "Shopify",
            .extension = ".csv",
            .isPlatform = true,
            .maxLinkCount = 10,
            .instructions =
                "In Shopify, choose Products, Import, and tick \"Overwrite products with matching handles\". "
                "The links show through the Search & Discovery app.",
            .linksColumnHelp =
                "In Shopify, install Search & Discovery, give one product a complementary product, and export all "
                "products: the file then has the column \"Complementary products\".",
            .requiresImport = true,
            .repeatsTitles = true,
            .getLinkText =
                [](const Item& item, const Listing& listing) {
                    return listing.record.code.empty() ? "" : getReference(item, listing, ";,\n");
                },
            .canUpdate =
                [](const Item&, const Listing& listing) {
                    return !listing.record.code.empty() && !listing.record.title.empty();
                },
            .exclusionCause = "they were imported without a handle or a title",
            .encode = encodeShopifyFile};
}

} // namespace goeswith
