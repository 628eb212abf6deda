#pragma once

#include "core/links/content_statistics.h"

namespace goeswith {

/// The indices and statistics from which link features are computed, for one history of orders.
struct LinkSources {
    /// `contentIndex` and `model` must outlive this object. `model` may be null, and is ignored unless it has candidate
    /// vectors. See `OrderStatistics` for `snapshot` and `historyLength`.
    LinkSources(const ContentIndex& contentIndex, const CatalogSnapshot& snapshot, std::size_t historyLength,
                const Recommender* model);
    LinkSources(const LinkSources&) = delete;
    LinkSources& operator=(const LinkSources&) = delete;

    const ContentIndex& content;
    OrderStatistics orders;
    ContentStatistics statistics;
    /// Both are null without a network.
    const Recommender* network = nullptr;
    std::unique_ptr<CategorySearch> networkSearch;
};

/// The terms of the fixed-weight model. Their sum is its estimate of the link probability.
struct PriorTerms {
    float ownOrders = 0;
    float similarSeeds = 0;
    float twoHops = 0;
    float similarPartners = 0;
    float sharedTerms = 0;
    float bestseller = 0;

    float getSum() const { return ownOrders + similarSeeds + twoHops + similarPartners + sharedTerms + bestseller; }
};

/// The signals for one pair of seed and candidate. Each float except `maxPartnerSimilarity` estimates the probability
/// that a basket with the seed contains the candidate. The voted items are the partners of items similar to the seed.
struct ItemSignals {
    /// The baskets that contain both items.
    BasketCounts shared;
    /// From the partners of similar items, weighted by similarity⁶ and by similarity.
    float sharpVotes = 0;
    float broadVotes = 0;
    /// From the partners of the seed's partners, and of the voted items.
    float twoHops = 0;
    float votedTwoHops = 0;
    /// From the item's similarity to the seed's partners, and to the voted items.
    float partnerSimilarity = 0;
    float votedSimilarity = 0;
    float maxPartnerSimilarity = 0;
    /// From each term that both have, and from the cosine of all their terms.
    float termShare = 0;
    float relatedShare = 0;
};

/// The signals for one pair of seed and candidate category.
struct CategorySignals {
    /// The expected number of its items in a basket, estimated from the seed's category and from the seed's voted items
    /// and partners.
    float rate = 0;
    float votes = 0;
    /// The network's query vector for the seed in this category; empty if the seed was not translated into it.
    std::span<const float> query;
    /// The maximum network score of the retrieved items, and the log of their softmax denominator.
    float bestScore = 0;
    float logPartition = 0;
};

/// The default softmax temperature of ALCIR's loss.
inline constexpr float networkTemperature = 0.1F;

/// Collects the signals of all sources for one seed. It uses thread-local, catalog-sized buffers, so at most one
/// instance may exist on a thread at a time.
class SeedEvidence {
public:
    struct Buffers {
        SparseAccumulator<ItemSignals> signals;
        /// The seed's `EncodedItem::terms` and `EncodedItem::titleTerms`.
        SparseAccumulator<float> terms;
        SparseAccumulator<float> titleTerms;
        /// The weighted sum of the terms of the seed's partners and voted items.
        SparseAccumulator<float> termProfile;
    };

    SeedEvidence(const LinkSources& linkSources, const Seed& seed);
    SeedEvidence(const SeedEvidence&) = delete;
    SeedEvidence& operator=(const SeedEvidence&) = delete;

    const CategorySignals& getCategorySignals(ItemIndex item) const {
        return categories_[sources.content.getCatalog().getCategory(item) + 1];
    }
    bool isSameCategory(ItemIndex item) const { return sources.content.isSameCategory(seedContent.category, item); }
    PriorTerms computePriorTerms(ItemIndex item, const ItemSignals& signals) const;

    const LinkSources& sources;
    Buffers& buffers;
    /// `noItem` for an external seed.
    ItemIndex seedItem;
    EncodedItem seedContent;
    ContentNeighbors neighbors;
    ItemSales seedSales;
    /// The denominator of `ItemSignals::sharpVotes`.
    float neighborWeight = 0;
    /// The weighted sum of the image features of the seed's partners and voted items.
    std::vector<float> imageProfile;
    /// The network's nearest items in the most probable categories, most probable first.
    std::vector<SparseEntry> translatedNeighbors;
    /// The highest `PriorTerms::getSum` in other categories.
    float bestPrior = 0;

private:
    void collectVotes();
    void propagatePartners(SparseRow partners, float ItemSignals::* twoHops, float ItemSignals::* similarity);
    void collectSharedTerms();
    void translateSeed(const Seed& seed);

    /// Indexed by category + 1.
    std::vector<CategorySignals> categories_;
    Matrix queries_;
};

} // namespace goeswith
