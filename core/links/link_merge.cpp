#include "core/links/link_merge.h"

#include <ranges>

namespace goeswith {
namespace {

class LinkMerger {
public:
    LinkMerger(const ProductLinks& links, const CandidateFilter& candidateFilter, const MergeRequest& request)
        : links_(links), candidateFilter_(candidateFilter), request_(request),
          approved_(candidateFilter.getDecidedItems()) {
        for (const PendingList& row : links.pending) {
            if (!row.isDormant) {
                pendingLists_.push_back(&row.links);
            }
        }
        std::ranges::copy_if(request.inherited, std::back_inserter(approved_),
                             [&](ItemIndex item) { return candidateFilter.isAllowed(item); });
    }

    LinkChange merge() {
        retainExistingLinks();
        const auto retainedLiveCount = static_cast<std::size_t>(
            std::ranges::count_if(merged_, [&](const Link& link) { return containsLink(links_.live, link); }));
        addApprovedLinks();
        // An unreviewed link is removed here only to make room, so the list keeps at least `retainedLiveCount` links.
        while (merged_.size() > std::max(request_.listLength, retainedLiveCount) && removeWeakestSuggestion()) {
        }
        const std::size_t overLimitCount = removeOverLimit(std::max(request_.maxLinkCount, retainedLiveCount));
        addSuggestions();
        std::ranges::stable_partition(merged_, [&](const Link& link) {
            return link.item != noItem && candidateFilter_.getAction(link.item) == RuleAction::Pin;
        });
        return describeChange(overLimitCount);
    }

private:
    bool isApproved(ItemIndex item) const { return std::ranges::contains(approved_, item); }

    std::optional<RemovalReason> findRemovalReason(const Link& link) const {
        if (link.item == noItem) {
            return std::nullopt;
        }
        if (candidateFilter_.getRemovalSequence(link.item) >
            (link.origin == LinkOrigin::HandPicked ? link.sequence : 0)) {
            return RemovalReason::RemovedByUser;
        }
        if (link.origin == LinkOrigin::HandPicked) {
            return std::nullopt;
        }
        const Availability availability = request_.getAvailability(link.item);
        if (availability == Availability::Unavailable ||
            (availability == Availability::Unconfirmed && !containsLink(links_.live, link))) {
            return RemovalReason::Unavailable;
        }
        if (!candidateFilter_.isAllowed(link.item)) {
            return RemovalReason::Filtered;
        }
        if (link.origin == LinkOrigin::Approved && !isApproved(link.item) && request_.suggestions == nullptr) {
            return RemovalReason::ApprovalCleared;
        }
        return std::nullopt;
    }

    void retainExistingLinks() {
        merged_ = links_.live;
        if (!pendingLists_.empty()) {
            const LinkList& latest = *pendingLists_.back();
            merged_.append_range(subtractLinks(latest, links_.live));
        }
        std::erase_if(merged_, [&](const Link& link) { return findRemovalReason(link).has_value(); });
        for (Link& link : merged_) {
            if (link.origin != LinkOrigin::HandPicked) {
                link.origin = isApproved(link.item) ? LinkOrigin::Approved : LinkOrigin::Suggested;
            }
        }
    }

    bool canAdd(ItemIndex item, std::int64_t decisionSequence) const {
        const auto deleted = std::ranges::find(links_.deleted, item, &DeletedLink::item);
        return !std::ranges::contains(merged_, item, &Link::item) &&
               request_.getAvailability(item) == Availability::Available &&
               (deleted == links_.deleted.end() || decisionSequence > deleted->sequence);
    }

    void addApprovedLinks() {
        for (const ItemIndex item : approved_) {
            if (canAdd(item, candidateFilter_.getDecisionSequence(item))) {
                merged_.push_back({.text = request_.getLinkText(item), .item = item, .origin = LinkOrigin::Approved});
            }
        }
    }

    /// Removes the last link that satisfies `predicate`. Returns false if there is none.
    bool removeLast(const std::function<bool(const Link&)>& predicate) {
        const auto found = std::ranges::find_last_if(merged_, predicate);
        if (found.empty()) {
            return false;
        }
        merged_.erase(found.begin());
        return true;
    }

    bool removeOutrankedSuggestion() {
        return request_.suggestions != nullptr && removeLast([&](const Link& link) {
                   return link.origin == LinkOrigin::Suggested && request_.isOutranked(link.item);
               });
    }

    bool removeWeakestSuggestion() {
        const auto isSuggested = [](const Link& link) { return link.origin == LinkOrigin::Suggested; };
        const auto isAlreadyReplaced = [&](const Link& link) {
            return isSuggested(link) && !pendingLists_.empty() && !containsLink(*pendingLists_.back(), link);
        };
        return removeLast(isAlreadyReplaced) || removeOutrankedSuggestion() || removeLast(isSuggested);
    }

    /// Removes new links until at most `maxLinkCount` remain, unpinned ones first. Returns the number removed.
    std::size_t removeOverLimit(std::size_t maxLinkCount) {
        const std::size_t initialCount = merged_.size();
        const auto isNew = [&](const Link& link) { return !containsLink(links_.live, link); };
        const auto isNewAndUnpinned = [&](const Link& link) {
            return isNew(link) && candidateFilter_.getAction(link.item) != RuleAction::Pin;
        };
        while (merged_.size() > maxLinkCount && (removeLast(isNewAndUnpinned) || removeLast(isNew))) {
        }
        return initialCount - merged_.size();
    }

    void addSuggestions() {
        if (request_.suggestions == nullptr) {
            return;
        }
        for (const ItemIndex item : *request_.suggestions) {
            if (canAdd(item, 0) && (merged_.size() < request_.listLength || removeOutrankedSuggestion())) {
                merged_.push_back({.text = request_.getLinkText(item), .item = item, .origin = LinkOrigin::Suggested});
            }
        }
    }

    LinkChange describeChange(std::size_t overLimitCount) const {
        LinkChange change{
            .seedItem = request_.seedItem, .before = links_.live, .after = merged_, .overLimitCount = overLimitCount};
        std::vector<const LinkList*> possibleStates{&links_.live};
        possibleStates.append_range(pendingLists_);
        LinkList removed;
        for (const LinkList* state : possibleStates) {
            change.hasEffect = change.hasEffect || !std::ranges::equal(*state, merged_, &Link::hasSameTarget);
            change.added.append_range(subtractLinks(subtractLinks(merged_, *state), change.added));
            removed.append_range(subtractLinks(subtractLinks(*state, merged_), removed));
        }
        for (const Link& link : removed) {
            change.removed.push_back(
                {.link = link, .reason = findRemovalReason(link).value_or(RemovalReason::Replaced)});
        }
        return change;
    }

    const ProductLinks& links_;
    const CandidateFilter& candidateFilter_;
    const MergeRequest& request_;
    /// Pinned targets first.
    std::vector<ItemIndex> approved_;
    std::vector<const LinkList*> pendingLists_;
    LinkList merged_;
};

} // namespace

LinkChange mergeLinks(const ProductLinks& links, const CandidateFilter& candidateFilter, const MergeRequest& request) {
    return LinkMerger(links, candidateFilter, request).merge();
}

} // namespace goeswith
