
#include "database/platforms/google/google.h"

#include <cctype>

namespace goeswith {
namespace {

std::string getGoogleLinkText(const Item& item, const Listing& listing) {
    const std::string id = getReference(item, listing, "");
    const bool isValid = std::ranges::all_of(id, [](unsigned char character) {
        return character < 128 && (std::isalnum(character) != 0 || character == '_' || character == '-');
    });
    return isValid ? googleLinkPrefix + id : "";
}

/// Selects the links of one variant. Google lists only variants, and a product's links are the union of its
/// variants' links.
/// `variantRow` holds the variant's id, followed by its links at the last import. A hand-picked link remains only on
/// the variants that had it.
LinkList selectVariantLinks(const LinkRow& row, const Listing& listing, std::span<const std::string> variantRow) {
    const auto variantLinkTexts = variantRow.subspan(1);
    const bool isRestore = *row.links == listing.links.live;
    const auto isOnAnyVariant = [&](const Link& link) {
        return std::ranges::any_of(listing.record.variantRows,
                                   [&](const auto& other) { return std::ranges::contains(other, link.text); });
    };
    LinkList links = *row.links;
    std::erase_if(links, [&](const Link& link) {
        return (isRestore || link.origin == LinkOrigin::HandPicked) &&
               !std::ranges::contains(variantLinkTexts, link.text) && isOnAnyVariant(link);
    });
    if (isRestore) {
        std::ranges::stable_sort(links, {},
                                 [&](const Link& link) { return std::ranges::find(variantLinkTexts, link.text); });
    }
    return links;
}

std::vector<std::string> encodeGoogleFile(const LinkFileInput& input) {
    std::string text = "id\trelated_product\n";
    for (const LinkRow& row : input.rows) {
        const Listing& listing = input.listings[row.seedItem];
        if (listing.record.variantRows.empty()) {
            text += input.catalog[row.seedItem].id + '\t' + joinLinkTexts(*row.links, ",") + '\n';
        }
        for (const std::vector<std::string>& variantRow : listing.record.variantRows) {
            text += variantRow.at(0) + '\t' + joinLinkTexts(selectVariantLinks(row, listing, variantRow), ",") + '\n';
        }
    }
    return {text};
}

} // namespace

LinkFormat makeGoogleLinkFormat() {
    return {.name = googlePlatform,
            .label = "Google Merchant",
            .extension = ".tsv",
            .isPlatform = true,
            .maxLinkCount = 30,
            .instructions = "In Merchant Center, add the file as a supplemental data source.",
            .linksColumnHelp = "In Merchant Center, download the products with the attribute related_product.",
            .getLinkText = getGoogleLinkText,
            .encode = encodeGoogleFile};
}

} // namespace goeswith
