#pragma once

#include "core/links/link.h"
#include "core/rules/candidate_filter.h"

#include <functional>

namespace goeswith {

/// Whether a product can be the target of an exported link.
enum class Availability {
    Available,
    /// No link to it is added, and live links to it are kept.
    Unconfirmed,
    /// It is sold out, free, hidden or deleted.
    Unavailable
};

/// Why an export removes a link.
enum class RemovalReason { RemovedByUser, Filtered, Unavailable, ApprovalCleared, Replaced };

struct RemovedLink {
    Link link;
    RemovalReason reason = RemovalReason::Replaced;
};

/// One product's links before and after an export.
struct LinkChange {
    ItemIndex seedItem = 0;
    /// The platform's links at the last import.
    LinkList before;
    LinkList after;
    /// The differences between `after` and every state that the platform may be in: `before` or a pending export.
    LinkList added;
    std::vector<RemovedLink> removed;
    /// Whether loading `after` may change the platform's links or their order.
    bool hasEffect = false;
    /// The number of approved links that exceed `MergeRequest::maxLinkCount`.
    std::size_t overLimitCount = 0;
};

/// The inputs of `mergeLinks` that come from the model, the catalog and the platform.
struct MergeRequest {
    ItemIndex seedItem = 0;
    /// Targets that count as approved without a rule, because they were hand-picked on another platform.
    std::vector<ItemIndex> inherited;
    /// The best `listLength` targets, best first. Null if the export adds no unreviewed links.
    const std::vector<ItemIndex>* suggestions = nullptr;
    /// Whether the model scores a target clearly below its best ones. Called only if `suggestions` is set.
    std::function<bool(ItemIndex)> isOutranked;
    std::function<Availability(ItemIndex)> getAvailability;
    /// The `Link::text` for a target.
    std::function<std::string(ItemIndex)> getLinkText;
    /// Suggestions fill a list up to this length.
    std::size_t listLength = 0;
    /// The platform's maximum number of links per product.
    std::size_t maxLinkCount = SIZE_MAX;
};

/// Computes one product's new link list by a three-way merge of the platform's links and the pending exports in `links`
/// with the user's decisions in `candidateFilter`.
///
/// A hand-picked link is removed only by a later rule on its pair or its target. An exported link is also removed if a
/// filter excludes it, if its target is unavailable, or if it is unreviewed and a better link replaces it. A link that
/// was deleted on the platform is added again only by a later approval or pin. Pinned links go first, the other
/// remaining links keep their order, and new links go last.
LinkChange mergeLinks(const ProductLinks& links, const CandidateFilter& candidateFilter, const MergeRequest& request);

} // namespace goeswith
