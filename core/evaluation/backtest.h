#pragma once

#include "core/data/dataset.h"
#include "core/evaluation/statistics.h"

#include <array>
#include <utility>

namespace goeswith {

/// The ranked published list of each catalog item, indexed by seed item.
using LinkLists = std::vector<std::vector<ItemIndex>>;

/// Seed items by their number of earlier orders: any number, 0, 1 to 4, and at least 5.
enum class SeedGroup { All, New, Rare, Warm };
inline constexpr std::size_t seedGroupCount = 4;

/// The quality of the first 8 links of each list. The intervals resample orders.
struct ListMetrics {
    /// NDCG@8, indexed by `SeedGroup`.
    std::array<ConfidenceInterval, seedGroupCount> ndcg{};
    /// The fraction of the queries whose list contains a relevant item.
    ConfidenceInterval hitRate;
    /// The fraction of the items that are in at least one list.
    double coverage = 0;
    /// The maximum, over items, of the fraction of the lists that contain the item.
    double maxExposure = 0;
    /// The mean number of distinct categories in a non-empty list.
    double categoryCount = 0;
};

/// Evaluates lists that were built from earlier orders on later orders. Each item of a later order with 2 to 30 items
/// is the seed of one query, whose relevant items are the order's items of other categories.
class Backtest {
public:
    /// `history` contains the earlier orders, and must outlive this object. `laterBaskets` has one sorted row of its
    /// item indices for each later order. If `countsOwnCategory`, items of the seed's category are relevant too.
    Backtest(const CatalogSnapshot& history, const SparseMatrix& laterBaskets, bool countsOwnCategory);

    std::size_t getQueryCount(SeedGroup group) const { return queryCounts_[std::to_underlying(group)]; }

    /// The baseline that ranks items by their number of orders.
    LinkLists listBestsellers() const;
    /// The baseline that ranks items by their number of orders with the seed, and pads the list with bestsellers.
    LinkLists listCoPurchases() const;

    ListMetrics evaluateLists(const LinkLists& lists) const;
    /// The NDCG@8 of `lists` minus that of `baseline`, with a paired interval.
    ConfidenceInterval compareLists(const LinkLists& lists, const LinkLists& baseline) const;

private:
    struct LinkQuery {
        std::size_t basket = 0;
        ItemIndex seedItem = 0;
        SeedGroup group = SeedGroup::New;
        /// Sorted.
        std::vector<ItemIndex> relevantItems;
    };

    bool isRelevant(ItemIndex seedItem, ItemIndex item) const;
    static double computeNdcg(const LinkQuery& query, const LinkLists& lists);
    ConfidenceInterval computeMean(SeedGroup group, const std::function<double(const LinkQuery&)>& getValue) const;

    const CatalogSnapshot& history_;
    bool countsOwnCategory_;
    SparseMatrix basketsByItem_;
    /// Sorted by basket.
    std::vector<LinkQuery> queries_;
    std::array<std::size_t, seedGroupCount> queryCounts_{};
};

} // namespace goeswith
