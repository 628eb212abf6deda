#pragma once

#include "core/data/dataset.h"

namespace goeswith {

/// The groups of features that contribute to a published link's score. An item's partners are the items that were
/// purchased with it.
enum class LinkEvidence {
    /// Orders that contain both items.
    OwnOrders,
    /// Orders of items that are similar to the seed.
    SimilarSeeds,
    /// Orders of the seed's partners.
    CommonPartners,
    /// The item's similarity to the seed's partners.
    SimilarPartners,
    /// Title and attribute terms that both items have.
    SharedTerms,
    /// The similarity of the two images.
    Image,
    /// The neural model's score.
    Network,
    /// The item's popularity.
    Sales
};

inline constexpr std::size_t linkEvidenceCount = 8;

/// The evidence for recommending one item for a seed.
struct Explanation {
    /// An item that is similar to the seed and was purchased with the recommended item.
    struct SimilarSeed {
        ItemIndex item = 0;
        int coPurchaseCount = 0;
    };

    /// `PurchaseIndex::countCoPurchases` of the seed and the recommended item.
    int coPurchaseCount = 0;
    /// In descending order of co-purchase count.
    std::vector<SimilarSeed> similarSeeds;

    /// The probability that an order with the seed also contains the item. This field and the following ones are set
    /// only for a published link.
    std::optional<float> probability;
    /// Whether `probability` is too low to be reliable.
    bool isLowConfidence = false;
    /// In descending order of contribution.
    std::vector<LinkEvidence> evidence;
    std::vector<std::string> sharedTerms;

    /// The sum of the co-purchase counts of `similarSeeds`.
    int countSimilarSeedPurchases() const;
};

/// An inverted index from items to the orders and sets that contain them.
class PurchaseIndex {
public:
    /// `snapshot` must outlive this object.
    explicit PurchaseIndex(const CatalogSnapshot& snapshot);

    /// The number of baskets that contain `item` or, if the snapshot has no baskets, the number of its labels.
    int getSalesCount(ItemIndex item) const { return salesCounts_[item]; }

    /// The number of baskets that contain both items or, if there is none, the weight of their label.
    int countCoPurchases(ItemIndex seedItem, ItemIndex item) const;

    /// One explanation for each of `items`. `vectors`, with one row for each catalog item, defines which items are
    /// similar to `seedItem`; if it is empty, `Explanation::similarSeeds` is empty.
    std::vector<Explanation> explainItems(ItemIndex seedItem, std::span<const ItemIndex> items,
                                          MatrixView vectors) const;

private:
    std::vector<ItemIndex> findSimilarSeeds(ItemIndex seedItem, MatrixView vectors) const;

    const CatalogSnapshot& snapshot_;
    SparseMatrix basketsByItem_;
    std::vector<int> salesCounts_;
};

} // namespace goeswith
