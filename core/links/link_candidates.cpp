#include "core/links/link_candidates.h"

namespace goeswith {
namespace {

// The maximum number of candidates from each source.
constexpr std::size_t priorQuota = 80;
constexpr std::size_t sameCategoryQuota = 10;
constexpr std::size_t termQuota = 16;
constexpr std::size_t networkQuota = 30;
constexpr ItemIndex adjacentIdRadius = 5;
/// With fewer scored items than this, the bestsellers of every category are added.
constexpr std::size_t minCandidateCount = 32;

/// An item of the seed's category is eligible from this number of shared baskets and this lift.
constexpr float minSharedBasketCount = 2;
constexpr float minSameCategoryLift = 1.5F;

bool isEligible(const SeedEvidence& evidence, ItemIndex item, const BasketCounts& shared) {
    if (item == evidence.seedItem || evidence.sources.content.isService(item)) {
        return false;
    }
    if (!evidence.isSameCategory(item)) {
        return true;
    }
    const OrderStatistics& orders = evidence.sources.orders;
    const float expectedCount =
        evidence.seedSales.baskets.count * orders.getSales(item).baskets.count / orders.getTotal().count;
    return shared.count >= std::max(minSharedBasketCount, minSameCategoryLift * expectedCount);
}

} // namespace

std::vector<ItemIndex> generateCandidates(const SeedEvidence& evidence, const ItemPredicate& isAllowed) {
    const Catalog& catalog = evidence.sources.content.getCatalog();
    struct Scores {
        PriorTerms terms;
        float sameCategoryPrior = 0;
    };
    thread_local SparseAccumulator<Scores> scores;
    scores.reset(catalog.size());
    for (const auto& [item, signals] : evidence.buffers.signals.getEntries()) {
        if (isEligible(evidence, item, signals.shared) && isAllowed(item)) {
            const PriorTerms terms = evidence.computePriorTerms(item, signals);
            scores[item] =
                evidence.isSameCategory(item) ? Scores{.sameCategoryPrior = terms.getSum()} : Scores{.terms = terms};
        }
    }
    std::vector<ItemIndex> candidates;
    constexpr auto toItems = std::views::transform(&SparseEntry::column);
    const auto addTop = [&](std::size_t count, const auto& getScore) {
        candidates.append_range(scores.findTop(count, [&](ItemIndex, const Scores& value) { return getScore(value); }) |
                                toItems);
    };
    addTop(priorQuota, [](const Scores& value) { return value.terms.getSum(); });
    addTop(sameCategoryQuota, [](const Scores& value) { return value.sameCategoryPrior; });
    for (const auto term : {&PriorTerms::ownOrders, &PriorTerms::twoHops, &PriorTerms::similarPartners,
                            &PriorTerms::sharedTerms, &PriorTerms::bestseller}) {
        addTop(termQuota, [&](const Scores& value) { return value.terms.*term; });
    }
    const auto addFirst = [&](std::size_t count, auto items) {
        candidates.append_range(items | std::views::filter([&](ItemIndex item) {
                                    return isEligible(evidence, item, {}) && isAllowed(item);
                                }) |
                                std::views::take(count));
    };
    addFirst(termQuota, evidence.neighbors.related | toItems);
    addFirst(networkQuota, evidence.translatedNeighbors | toItems);
    if (const ItemIndex seedItem = evidence.seedItem; seedItem != noItem) {
        addFirst(2 * adjacentIdRadius, std::views::iota(std::max(0, seedItem - adjacentIdRadius),
                                                        std::min(catalog.size(), seedItem + adjacentIdRadius + 1)));
    }
    if (scores.getEntries().size() < minCandidateCount) {
        for (CategoryIndex category = noCategory; category < catalog.getCategoryCount(); ++category) {
            addFirst(minCandidateCount, evidence.sources.orders.getBestsellers(category));
        }
    }
    std::ranges::sort(candidates);
    candidates.erase(std::ranges::unique(candidates).begin(), candidates.end());
    return candidates;
}

} // namespace goeswith
