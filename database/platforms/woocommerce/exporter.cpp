#include "core/report/report_table.h"
#include "database/platforms/woocommerce/woocommerce.h"

#include <QString>

#include <cctype>

namespace goeswith {
namespace {

// Cells are not escaped for spreadsheets, because WooCommerce keeps a leading apostrophe in SKUs and cross-sells.
std::string encodeWooLinks(LinkList links) {
    for (Link& link : links) {
        link.text = QString::fromStdString(link.text).replace(",", "\\,").toStdString();
    }
    return joinLinkTexts(links, ", ");
}

/// Returns an existing SKU for the first column, which protects against loading the file without "Update existing
/// products". In that mode WooCommerce creates a product for each row unless the row's SKU exists, and if no column is
/// mapped to the SKU, it reads it from the first column (`parse_id_field`). It therefore skips every row.
std::string findGuardSku(std::span<const Listing> listings) {
    // The oldest product is the least likely to change before the file is loaded.
    const auto getPrecedence = [](const Listing& listing) {
        const ListingRecord& record = listing.record;
        const bool isUsable = listing.presence == Presence::Current && !record.code.empty() && record.code != "0" &&
                              std::isalnum(static_cast<unsigned char>(record.code.front())) != 0;
        return std::tuple(!isUsable, record.platformId.size(), std::string_view(record.platformId));
    };
    const auto oldest = std::ranges::min_element(listings, {}, getPrecedence);
    // MySQL ignores trailing spaces, so a space matches any product without a SKU.
    return std::get<0>(getPrecedence(*oldest)) ? " " : oldest->record.code;
}

// A SKU column would overwrite a SKU that has changed since the import, so it is used only for products without an ID.
std::vector<std::string> encodeWooFile(const LinkFileInput& input) {
    std::string textById;
    std::string textBySku;
    const std::string guardSku = input.rows.empty() ? "" : findGuardSku(input.listings);
    for (const LinkRow& row : input.rows) {
        const Listing& listing = input.listings[row.seedItem];
        if (listing.record.platformId.empty()) {
            textBySku +=
                formatCsvLine({getReference(input.catalog[row.seedItem], listing, ""), encodeWooLinks(*row.links)});
        } else {
            textById += formatCsvLine({guardSku, listing.record.platformId, encodeWooLinks(*row.links)});
        }
    }
    std::vector<std::string> parts;
    if (!textById.empty() || textBySku.empty()) {
        parts.push_back("Do not import,ID,Cross-sells\n" + textById);
    }
    if (!textBySku.empty()) {
        parts.push_back("SKU,Cross-sells\n" + textBySku);
    }
    return parts;
}

} // namespace

LinkFormat makeWooLinkFormat() {
    return {
        .name = wooPlatform,
        .label = "WooCommerce",
        .extension = ".csv",
        .isPlatform = true,
        .instructions = "In WooCommerce, choose Products, Import, and tick \"Update existing products\".",
        .linksColumnHelp = "In WooCommerce, choose Products, Export, with all columns, so that it has \"Cross-sells\".",
        .getLinkText = [](const Item& item, const Listing& listing) { return getReference(item, listing, "\n"); },
        .canUpdate = [](const Item& item, const Listing& listing) { return !getReference(item, listing, "").empty(); },
        .exclusionCause = "they were imported without an ID or a SKU",
        .encode = encodeWooFile};
}

} // namespace goeswith
