#pragma once

#include "core/links/link.h"

namespace goeswith {

/// One product's stored links, and its links in a new import.
struct LinkObservation {
    ProductLinks links;
    /// Only `text` and `item` are read.
    LinkList observed;
};

/// Sets each product's live links to its observed links, and infers the origin of each change.
///
/// A platform's file does not record whether an export was loaded. The pending export whose rows are closest to the
/// observed links counts as loaded, provided that it is closer than the previous live links. Every other difference
/// counts as a manual edit, so a link of unknown origin becomes hand-picked.
///
/// `sequence` is the latest `Rule::sequence`. Exports from `firstLaterExportId` on were written after the imported
/// file, and stay pending unless the file contains their links.
void synchronizeLinks(std::span<LinkObservation> products, std::int64_t sequence, std::int64_t firstLaterExportId);

/// For an import without the links column: sets the live links to the last export before `firstLaterExportId`.
void assumeExportLoaded(ProductLinks& links, std::int64_t firstLaterExportId);

} // namespace goeswith
