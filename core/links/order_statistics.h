#pragma once

#include "core/links/content_index.h"
#include "core/math/sparse_accumulator.h"

namespace goeswith {

/// Sums over baskets under several weightings. Each field states the weight of a basket with n items.
struct BasketCounts {
    /// 1.
    float count = 0;
    /// (n - 1)^-0.8.
    float weighted = 0;
    /// `weighted`, with a half-life of 15% of the history.
    float recent = 0;
    /// `weighted`, with a half-life of 3% of the history.
    float latest = 0;
    /// 1/(n - 1).
    float small = 0;

    void add(const BasketCounts& other) {
        count += other.count;
        weighted += other.weighted;
        recent += other.recent;
        latest += other.latest;
        small += other.small;
    }
};

/// The sales statistics of one item.
struct ItemSales {
    BasketCounts baskets;
    /// The baskets in which this item is a seed: all but the listed pairs in which it is the complement.
    BasketCounts seedBaskets;
    /// The ages of its first and last basket, as fractions of the history; -1 if it has none.
    float firstAge = -1;
    float lastAge = -1;
    /// The expected number of other items in one of its baskets.
    float partnerCount = 0;
    /// Its smoothed fraction of its category's sales.
    float categoryShare = 0;
};

/// The link score is the probability within baskets of up to this many items. Larger ones are wholesale orders.
inline constexpr std::size_t maxRetailBasketSize = 30;

/// The rows of `CatalogSnapshot::baskets`, then each listed pair as a basket of two, without service products. An
/// entry's value is 0 for the complement of a listed pair, and otherwise 1.
SparseMatrix collectBaskets(const CatalogSnapshot& snapshot, const ContentIndex& content);
/// The rows of `CatalogSnapshot::baskets` that have a time, oldest first. Empty if there are too few distinct times to
/// order them.
std::vector<int> sortDatedBaskets(const CatalogSnapshot& snapshot);

/// Sales and co-purchase statistics of items and categories, from one history of orders, sets and listed pairs. The
/// partners of an item are the items that share a basket with it.
class OrderStatistics {
public:
    /// `snapshot` must have the catalog of `content`, which must outlive this object. The unit of age is
    /// `historyLength` dated baskets, so that a training fold decays at the same rate as the whole history.
    OrderStatistics(const CatalogSnapshot& snapshot, const ContentIndex& content, std::size_t historyLength);

    const ItemSales& getSales(ItemIndex item) const { return sales_[item]; }
    const BasketCounts& getTotal() const { return total_; }
    /// The mean basket's weights, which serve as pseudo-counts.
    const BasketCounts& getMeanBasket() const { return meanBasket_; }
    /// `counts` as a number of mean baskets, averaged over the `weighted` and `recent` weightings.
    float countEffectiveBaskets(const BasketCounts& counts) const {
        return (counts.weighted / meanBasket_.weighted + counts.recent / meanBasket_.recent) / 2;
    }
    /// The probability that a retail basket with one product also contains a given random product.
    float getRandomProbability() const { return randomProbability_; }
    /// Adds the baskets that `seedItem` shares with each item to `getCounts(item)`.
    template <class Accessor>
    void countSharedBaskets(ItemIndex seedItem, const Accessor& getCounts) const {
        for (const SparseEntry basket : basketsByItem_[seedItem]) {
            if (basket.value > 0 && baskets_[basket.column].size() <= maxPairedBasketSize) {
                for (const SparseEntry entry : baskets_[basket.column]) {
                    getCounts(entry.column).add(weights_[basket.column]);
                }
            }
        }
    }
    /// The item's most frequent partners, each with the smoothed fraction of the item's baskets that contain it,
    /// highest first.
    SparseRow getPartners(ItemIndex item) const { return partners_[item]; }
    /// The shrinkage weight of the item's own statistics: w / (w + prior), where w is the weight of its baskets.
    float getReliability(ItemIndex item) const;
    /// The expected number of items of each category in a basket with an item of `category`, highest first. Columns
    /// are categories plus one, so that `noCategory` is 0.
    SparseRow getTransitions(CategoryIndex category) const { return transitions_[category + 1]; }
    /// Ordered by `ItemSales::categoryShare`, highest first; at most `maxBestsellerCount`.
    std::span<const ItemIndex> getBestsellers(CategoryIndex category) const { return bestsellers_[category + 1]; }
    /// A weighted mean of recent and overall sales, plus a pseudo-count that keeps it positive for an unsold item.
    float getSmoothedSales(ItemIndex item) const;

private:
    /// A larger basket counts toward sales only.
    static constexpr std::size_t maxPairedBasketSize = 500;
    static constexpr std::size_t maxBestsellerCount = 400;

    void countSales(const CatalogSnapshot& snapshot, std::size_t historyLength);
    void findPartners();
    void rankBestsellers();
    void countTransitions();

    const ContentIndex& content_;
    SparseMatrix baskets_;
    SparseMatrix basketsByItem_;
    std::vector<BasketCounts> weights_;
    BasketCounts total_;
    BasketCounts meanBasket_;
    float randomProbability_ = 0;
    std::vector<ItemSales> sales_;
    std::vector<std::vector<SparseEntry>> partners_;
    std::vector<std::vector<SparseEntry>> transitions_;
    std::vector<std::vector<ItemIndex>> bestsellers_;
};

} // namespace goeswith
