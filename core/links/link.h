#pragma once

#include "core/data/catalog.h"
#include "core/util/json.h"

#include <algorithm>

namespace goeswith {

/// Who created a link. The numeric values are stored in the workspace.
enum class LinkOrigin {
    /// Created on the platform, or of unknown origin.
    HandPicked = 0,
    /// Exported because the user approved or pinned it.
    Approved = 1,
    /// Exported without review.
    Suggested = 2
};

/// A cross-sell from one product to another.
struct Link {
    /// The target's identifier in the platform's files.
    std::string text;
    /// `noItem` if the catalog lacks the target.
    ItemIndex item = noItem;
    LinkOrigin origin = LinkOrigin::HandPicked;
    /// For a hand-picked link, the latest `Rule::sequence` when an import first contained it. Only a later rule removes
    /// it.
    std::int64_t sequence = 0;
    /// The export that added the link; 0 for a hand-picked link.
    std::int64_t exportId = 0;

    bool operator==(const Link&) const = default;
    bool hasSameTarget(const Link& other) const { return item == other.item && (item != noItem || text == other.text); }
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Link, text, item, origin, sequence, exportId)

using LinkList = std::vector<Link>;

/// The first of `links` with the target of `link`, or null.
inline const Link* findLink(const LinkList& links, const Link& link) {
    const auto found = std::ranges::find_if(links, [&](const Link& other) { return other.hasSameTarget(link); });
    return found == links.end() ? nullptr : &*found;
}

inline bool containsLink(const LinkList& links, const Link& link) {
    return findLink(links, link) != nullptr;
}

/// The elements of `links` whose targets are not in `excluded`.
inline LinkList subtractLinks(LinkList links, const LinkList& excluded) {
    std::erase_if(links, [&](const Link& link) { return containsLink(excluded, link); });
    return links;
}

/// A product's row in an export that no import has confirmed.
struct PendingList {
    std::int64_t exportId = 0;
    /// True once an import has shown that the export was not loaded. The row is then used only to identify its links if
    /// it is loaded later.
    bool isDormant = false;
    LinkList links;

    bool operator==(const PendingList&) const = default;
};

/// A link that was deleted on the platform.
struct DeletedLink {
    ItemIndex item = noItem;
    /// The latest `Rule::sequence` when an import showed the deletion. Only a later approval or pin adds the link
    /// again.
    std::int64_t sequence = 0;

    bool operator==(const DeletedLink&) const = default;
};

/// The state of one product's links on one platform.
struct ProductLinks {
    /// The platform's links at the last import.
    LinkList live;
    /// Oldest first.
    std::vector<PendingList> pending;
    std::vector<DeletedLink> deleted;

    bool operator==(const ProductLinks&) const = default;
};

} // namespace goeswith
