#pragma once

#include "core/links/listing.h"

namespace goeswith {

/// The links that an exported file sets for one product.
struct LinkRow {
    ItemIndex seedItem = 0;
    const LinkList* links = nullptr;
    /// Whether the platform may have links that are not in `links`.
    bool mayRemoveLinks = false;
};

/// The input of `LinkFormat::encode`.
struct LinkFileInput {
    const Catalog& catalog;
    /// The listing of each catalog item on the format's platform.
    std::span<const Listing> listings;
    std::span<const LinkRow> rows;
};

/// A file format for exporting links.
struct LinkFormat {
    /// The value of `--format`. A platform's format has the platform's name.
    std::string name;
    std::string label;
    std::string extension;
    /// A platform's file contains only the products whose links change. A plain file contains all links.
    bool isPlatform = false;
    /// The platform's limit for each product.
    std::size_t maxLinkCount = SIZE_MAX;
    /// Instructions for loading the file into the platform.
    std::string instructions;
    /// Instructions for obtaining a product export that has the links column.
    std::string linksColumnHelp;
    /// Whether products must have been imported from the platform's own export. Otherwise item ids may serve as SKUs.
    bool requiresImport = false;
    /// Whether the file repeats product titles unescaped, so that a spreadsheet may evaluate one as a formula.
    bool repeatsTitles = false;
    /// Returns the `Link::text` of a link to the item, or an empty string if the format cannot refer to it.
    std::string (*getLinkText)(const Item&, const Listing&) = nullptr;
    /// Whether the file can set the item's links without changing any other field.
    bool (*canUpdate)(const Item&, const Listing&) = [](const Item&, const Listing&) { return true; };
    /// The reason why `canUpdate` excludes products, phrased to follow "N products are left out: ".
    std::string exclusionCause;
    /// Returns the contents of the output files; at least one.
    std::vector<std::string> (*encode)(const LinkFileInput&) = nullptr;
};

/// The listing's reference, or the item's id if it is unlisted. Empty if that contains any of `reservedCharacters`.
std::string getReference(const Item& item, const Listing& listing, std::string_view reservedCharacters);
std::string joinLinkTexts(const LinkList& links, std::string_view separator);

} // namespace goeswith
