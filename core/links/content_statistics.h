#pragma once

#include "core/links/order_statistics.h"

#include <unordered_map>

namespace goeswith {

/// The sales of the items that are most similar to one item.
struct PeerSales {
    /// Their mean `OrderStatistics::getSmoothedSales`.
    float mean = 0;
    /// The ratio of their fraction of `BasketCounts::latest` to their fraction of `BasketCounts::weighted`.
    float trend = 0;
};

/// Order statistics aggregated by attribute, term and content similarity, which generalize to items without orders.
class ContentStatistics {
public:
    /// Both arguments must outlive this object.
    ContentStatistics(const ContentIndex& content, const OrderStatistics& orders);

    /// The smoothed log-lift with which `seedValue` and `candidateValue` of `attribute` occur in one basket. 0 if
    /// either is -1.
    float getAttributeAffinity(std::size_t attribute, int seedValue, int candidateValue) const;
    /// The expected number of other items with `term` in a basket of an item with `term`.
    float getTermRate(int term) const { return termRates_[term]; }
    /// The sum of `OrderStatistics::getSmoothedSales` over the items with this term.
    float getTermSales(int term) const { return termSales_[term]; }
    /// The expected number of an item's `ContentNeighbors::related` in one of its baskets.
    float getRelatedRate() const { return relatedRate_; }
    const PeerSales& getPeerSales(ItemIndex item) const { return peerSales_[item]; }
    /// A unit vector from the truncated SVD of the co-purchase graph, smoothed toward similar items' vectors if `item`
    /// has few baskets.
    std::span<const float> getEmbedding(ItemIndex item) const { return embeddings_.getRow(item); }

private:
    struct AttributeTable {
        /// Keyed by (seed value << 32 | partner value).
        std::unordered_map<std::uint64_t, float> pairWeights;
        std::vector<float> seedWeights;
        std::vector<float> partnerWeights;
        float totalWeight = 0;
        /// The ratio of observed to expected weight, for equal values and for different values.
        float equalLift = 1;
        float differentLift = 1;
    };

    /// The weight of a pair in the statistics of attributes and terms; 0 within one category.
    float getPairWeight(ItemIndex seedItem, SparseEntry partner) const;
    AttributeTable countAttributePairs(std::size_t attribute) const;
    void countSharedTerms();
    void countRelatedItems();
    PeerSales computePeerSales(ItemIndex item) const;
    void embedItems();

    const ContentIndex& content_;
    const OrderStatistics& orders_;
    ItemIndex itemCount_;
    std::vector<AttributeTable> attributeTables_;
    std::vector<float> termRates_;
    std::vector<float> termSales_;
    float relatedRate_ = 0;
    std::vector<PeerSales> peerSales_;
    Matrix embeddings_;
};

} // namespace goeswith
