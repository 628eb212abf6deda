#include "core/links/link_sync.h"

#include <map>
#include <ranges>

namespace goeswith {
namespace {

/// A pending row counts as loaded if an import contains all of its new links and there are at least this many.
constexpr std::size_t minIdentifyingLinkCount = 3;

/// The size of the symmetric difference.
std::ptrdiff_t countDifferences(const LinkList& left, const LinkList& right) {
    return std::ssize(subtractLinks(left, right)) + std::ssize(subtractLinks(right, left));
}

/// The id of the pending export that is closest to the observed links, or 0 if none is closer than the live links.
std::int64_t findLoadedExport(std::span<const LinkObservation> products) {
    std::map<std::int64_t, std::ptrdiff_t> gains;
    for (const auto& [links, observed] : products) {
        for (const PendingList& row : links.pending) {
            if (!row.isDormant) {
                gains[row.exportId] += countDifferences(links.live, observed) - countDifferences(row.links, observed);
            }
        }
    }
    const auto best = std::ranges::max_element(gains, {}, [](const auto& entry) { return entry.second; });
    return best != gains.end() && best->second > 0 ? best->first : 0;
}

/// The pending row that the platform loaded for `product`, or null.
const PendingList* findLoadedRow(const LinkObservation& product, std::int64_t loadedExportId) {
    const auto& [links, observed] = product;
    const auto row = std::ranges::find(links.pending, loadedExportId, &PendingList::exportId);
    if (row != links.pending.end() && !row->isDormant) {
        return &*row;
    }
    for (const PendingList& other : std::views::reverse(links.pending)) {
        const LinkList added = subtractLinks(other.links, links.live);
        if (added.size() >= minIdentifyingLinkCount && subtractLinks(added, observed).empty()) {
            return &other;
        }
    }
    return nullptr;
}

/// The links that the platform would have without manual edits. `row` is the loaded row, or null.
LinkList makeBaseline(const LinkObservation& product, const PendingList* row) {
    const LinkList& live = product.links.live;
    if (row == nullptr) {
        return live;
    }
    // If none of several changes is observed, the platform may have skipped the row, so its new links do not count as
    // manually deleted.
    const bool mayBeSkipped = countDifferences(live, product.observed) == 0 && countDifferences(live, row->links) > 1;
    return mayBeSkipped ? subtractLinks(row->links, subtractLinks(row->links, live)) : row->links;
}

/// An export after `loadedExportId` may also have been loaded, and then mostly reverted manually. If at least a quarter
/// of its changes are observed, the links that it removed are erased from `baselines`, so that those still present
/// become hand-picked.
void removeUncertainLinks(std::span<const LinkObservation> products, std::int64_t loadedExportId,
                          std::span<LinkList> baselines) {
    struct Evidence {
        std::ptrdiff_t changeCount = 0;
        std::ptrdiff_t observedCount = 0;
    };
    std::map<std::int64_t, Evidence> evidenceByExport;
    const auto isCandidate = [&](const PendingList& row) { return !row.isDormant && row.exportId > loadedExportId; };
    for (const auto& [product, baseline] : std::views::zip(products, baselines)) {
        for (const PendingList& row : product.links.pending | std::views::filter(isCandidate)) {
            const std::ptrdiff_t changeCount = countDifferences(baseline, row.links);
            const std::ptrdiff_t gain =
                countDifferences(baseline, product.observed) - countDifferences(row.links, product.observed);
            // Each observed change adds 1 to `gain`, and each unobserved change subtracts 1.
            evidenceByExport[row.exportId].changeCount += changeCount;
            evidenceByExport[row.exportId].observedCount += (changeCount + gain) / 2;
        }
    }
    for (const auto& [product, baseline] : std::views::zip(products, baselines)) {
        for (const PendingList& row : product.links.pending | std::views::filter(isCandidate)) {
            if (const Evidence evidence = evidenceByExport[row.exportId];
                4 * evidence.observedCount >= evidence.changeCount) {
                std::erase_if(baseline, [&](const Link& link) { return !containsLink(row.links, link); });
            }
        }
    }
}

/// For each export id, the number of its links that are missing minus the number that remain. A positive value means
/// that the export was reverted with its restore file.
std::map<std::int64_t, int> countNetLosses(std::span<const LinkObservation> products,
                                           std::span<const LinkList> baselines) {
    std::map<std::int64_t, int> losses;
    for (const auto& [product, baseline] : std::views::zip(products, baselines)) {
        for (const Link& link : baseline) {
            losses[link.exportId] += containsLink(product.observed, link) ? -1 : 1;
        }
    }
    return losses;
}

void resolvePendingRows(ProductLinks& links, bool isLoaded, std::int64_t firstLaterExportId) {
    std::erase_if(links.pending, [&](const PendingList& row) { return isLoaded && row.exportId < firstLaterExportId; });
    for (PendingList& row : links.pending) {
        row.isDormant = row.isDormant || row.exportId < firstLaterExportId;
    }
}

} // namespace

void synchronizeLinks(std::span<LinkObservation> products, std::int64_t sequence, std::int64_t firstLaterExportId) {
    const std::int64_t loadedExportId = findLoadedExport(products);
    std::vector<LinkList> baselines;
    std::vector<bool> hasLoadedRow;
    for (const LinkObservation& product : products) {
        const PendingList* row = findLoadedRow(product, loadedExportId);
        baselines.push_back(makeBaseline(product, row));
        hasLoadedRow.push_back(row != nullptr);
    }
    removeUncertainLinks(products, loadedExportId, baselines);
    const std::map<std::int64_t, int> netLosses = countNetLosses(products, baselines);
    for (const auto& [product, baseline, isLoaded] : std::views::zip(products, baselines, hasLoadedRow)) {
        auto& [links, observed] = product;
        resolvePendingRows(links, isLoaded, std::max(firstLaterExportId, loadedExportId + 1));
        for (Link& link : observed) {
            // A link that was hand-picked since a dormant row was written stays hand-picked.
            const Link* previous = findLink(links.live, link);
            const Link* expected = findLink(baseline, link);
            if (expected != nullptr && previous != nullptr && previous->origin == LinkOrigin::HandPicked) {
                expected = previous;
            }
            link.origin = expected != nullptr ? expected->origin : LinkOrigin::HandPicked;
            link.sequence = expected != nullptr ? expected->sequence : sequence;
            link.exportId = expected != nullptr ? expected->exportId : 0;
            std::erase_if(links.deleted, [&](const DeletedLink& deleted) { return deleted.item == link.item; });
        }
        for (const Link& link : subtractLinks(baseline, observed)) {
            const bool wasRestored = link.origin != LinkOrigin::HandPicked && netLosses.at(link.exportId) > 0;
            if (link.item != noItem && !wasRestored) {
                std::erase_if(links.deleted, [&](const DeletedLink& deleted) { return deleted.item == link.item; });
                links.deleted.push_back({.item = link.item, .sequence = sequence});
            }
        }
        links.live = observed;
    }
}

void assumeExportLoaded(ProductLinks& links, std::int64_t firstLaterExportId) {
    for (const PendingList& row : links.pending) {
        if (!row.isDormant && row.exportId < firstLaterExportId) {
            links.live = row.links;
        }
    }
    resolvePendingRows(links, true, firstLaterExportId);
}

} // namespace goeswith
