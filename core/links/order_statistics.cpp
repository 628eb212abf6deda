#include "core/links/order_statistics.h"

#include "core/util/parallel.h"

namespace goeswith {
namespace {

constexpr std::size_t minDistinctTimeCount = 5;
/// The age that is assigned to sets and listed pairs if there are dated orders.
constexpr float undatedAge = 0.3F;
constexpr float basketSizeExponent = 0.8F;
constexpr float recentHalfLife = 0.15F;
constexpr float latestHalfLife = 0.03F;
constexpr std::size_t maxPartnerCount = 100;
/// The number of most frequent partner categories in the prior of every category's transitions.
constexpr std::size_t priorCategoryCount = 20;

float getPartnerWeight(const BasketCounts& counts) {
    return counts.weighted + 3 * counts.recent;
}

} // namespace

SparseMatrix collectBaskets(const CatalogSnapshot& snapshot, const ContentIndex& content) {
    SparseMatrix baskets;
    const auto addBasket = [&](SparseRow entries) {
        for (const auto [item, value] : entries) {
            if (!content.isService(item)) {
                baskets.addEntry(item, value);
            }
        }
        baskets.endRow();
    };
    for (std::size_t row = 0; row < snapshot.baskets.getRowCount(); ++row) {
        addBasket(snapshot.baskets[row]);
    }
    for (const ItemPair& pair : snapshot.listedPairs) {
        addBasket(std::array{SparseEntry{pair.seedItem, 1}, SparseEntry{pair.complement, 0}});
    }
    return baskets;
}

std::vector<int> sortDatedBaskets(const CatalogSnapshot& snapshot) {
    const auto getTime = [&](int row) { return snapshot.basketSources[row].time; };
    auto rows = std::views::iota(0, static_cast<int>(snapshot.basketSources.size())) | std::views::filter(getTime) |
                std::ranges::to<std::vector>();
    std::ranges::stable_sort(rows, {}, getTime);
    auto groups = rows | std::views::transform(getTime) | std::views::chunk_by(std::equal_to());
    return std::cmp_less(std::ranges::distance(groups), minDistinctTimeCount) ? std::vector<int>() : rows;
}

OrderStatistics::OrderStatistics(const CatalogSnapshot& snapshot, const ContentIndex& content,
                                 std::size_t historyLength)
    : content_(content), baskets_(collectBaskets(snapshot, content)),
      basketsByItem_(baskets_.transpose(snapshot.catalog.size())), sales_(snapshot.catalog.size()),
      partners_(snapshot.catalog.size()) {
    countSales(snapshot, historyLength);
    findPartners();
    rankBestsellers();
    countTransitions();
}

void OrderStatistics::countSales(const CatalogSnapshot& snapshot, std::size_t historyLength) {
    const std::vector<int> datedRows = sortDatedBaskets(snapshot);
    std::vector<float> ages(baskets_.getRowCount(), datedRows.empty() ? 0 : undatedAge);
    for (const auto [rank, row] : datedRows | std::views::reverse | std::views::enumerate) {
        ages[row] = static_cast<float>(rank) / static_cast<float>(std::max(historyLength, datedRows.size()));
    }
    double entryCount = 1;
    double pairCount = 0;
    for (std::size_t row = 0; row < baskets_.getRowCount(); ++row) {
        if (const auto size = static_cast<double>(baskets_[row].size()); size <= maxRetailBasketSize) {
            entryCount += size;
            pairCount += size * (size - 1);
        }
        const float otherCount = std::max(1.0F, static_cast<float>(baskets_[row].size()) - 1);
        const float weight = std::pow(otherCount, -basketSizeExponent);
        const BasketCounts& weights =
            weights_.emplace_back(1, weight, weight * std::exp2(-ages[row] / recentHalfLife),
                                  weight * std::exp2(-ages[row] / latestHalfLife), 1 / otherCount);
        total_.add(weights);
        for (const auto [item, isSeed] : baskets_[row]) {
            ItemSales& sales = sales_[item];
            sales.lastAge = sales.baskets.count == 0 ? ages[row] : std::min(sales.lastAge, ages[row]);
            sales.firstAge = std::max(sales.firstAge, ages[row]);
            sales.baskets.add(weights);
            if (isSeed > 0) {
                sales.seedBaskets.add(weights);
                sales.partnerCount += weight * static_cast<float>(baskets_[row].size() - 1);
            }
        }
    }
    randomProbability_ = static_cast<float>(pairCount / entryCount / static_cast<double>(sales_.size()));
    // The mean is over basket entries rather than baskets, because a seed is more likely to be in a large basket.
    BasketCounts entryTotal{1, 1, 1, 1, 1};
    for (ItemSales& sales : sales_) {
        entryTotal.add(sales.baskets);
        sales.partnerCount /= std::max(sales.seedBaskets.weighted, 1e-6F);
    }
    const auto [count, weighted, recent, latest, small] = entryTotal;
    meanBasket_ = {1, weighted / count, recent / count, latest / count, small / count};
    total_.add(meanBasket_);
}

float OrderStatistics::getSmoothedSales(ItemIndex item) const {
    const BasketCounts& baskets = sales_[item].baskets;
    constexpr float recentShare = 0.7F;
    constexpr float pseudoCount = 0.5F;
    return recentShare * baskets.recent / meanBasket_.recent +
           (1 - recentShare) * baskets.weighted / meanBasket_.weighted + pseudoCount;
}

float OrderStatistics::getReliability(ItemIndex item) const {
    constexpr float priorBasketCount = 2;
    const float weight = getPartnerWeight(sales_[item].seedBaskets);
    return weight / (weight + priorBasketCount * getPartnerWeight(meanBasket_));
}

void OrderStatistics::findPartners() {
    parallelFor(partners_.size(), [this](std::size_t index) {
        const auto seedItem = static_cast<ItemIndex>(index);
        thread_local SparseAccumulator<BasketCounts> shared;
        shared.reset(partners_.size());
        countSharedBaskets(seedItem, [](ItemIndex item) -> BasketCounts& { return shared[item]; });
        const float scale = getReliability(seedItem) / getPartnerWeight(sales_[seedItem].seedBaskets);
        partners_[seedItem] = shared.findTop(maxPartnerCount, [&](ItemIndex item, const BasketCounts& counts) {
            return item == seedItem ? 0 : scale * getPartnerWeight(counts);
        });
    });
}

void OrderStatistics::rankBestsellers() {
    const Catalog& catalog = content_.getCatalog();
    bestsellers_.resize(catalog.getCategoryCount() + 1);
    for (ItemIndex item = 0; item < catalog.size(); ++item) {
        if (!content_.isService(item)) {
            bestsellers_[catalog.getCategory(item) + 1].push_back(item);
        }
    }
    for (std::vector<ItemIndex>& items : bestsellers_) {
        float categorySales = 0;
        for (const ItemIndex item : items) {
            categorySales += getSmoothedSales(item);
        }
        for (const ItemIndex item : items) {
            sales_[item].categoryShare = getSmoothedSales(item) / categorySales;
        }
        std::ranges::stable_sort(items, std::greater{}, [&](ItemIndex item) { return sales_[item].categoryShare; });
        items.resize(std::min(items.size(), maxBestsellerCount));
    }
}

void OrderStatistics::countTransitions() {
    const Catalog& catalog = content_.getCatalog();
    const std::size_t columnCount = bestsellers_.size();
    std::vector<std::vector<ItemIndex>> itemsByColumn(columnCount);
    std::vector<float> overallRates(columnCount);
    float totalReliability = 1;
    for (ItemIndex item = 0; item < catalog.size(); ++item) {
        itemsByColumn[catalog.getCategory(item) + 1].push_back(item);
        totalReliability += getReliability(item);
        for (const auto [partner, share] : partners_[item]) {
            overallRates[catalog.getCategory(partner) + 1] += share;
        }
    }
    // The overall rates are a prior, so a category without orders gets exactly those.
    const std::vector<int> popularColumns = findTopKIndices(overallRates, priorCategoryCount, 0);
    SparseAccumulator<float> rates;
    for (const std::vector<ItemIndex>& items : itemsByColumn) {
        rates.reset(columnCount);
        float reliability = 1;
        for (const int column : popularColumns) {
            rates[column] = overallRates[column] / totalReliability;
        }
        for (const ItemIndex item : items) {
            reliability += getReliability(item);
            for (const auto [partner, share] : partners_[item]) {
                rates[catalog.getCategory(partner) + 1] += share;
            }
        }
        transitions_.push_back(rates.findTop(columnCount, [&](int, float rate) { return rate / reliability; }));
    }
}

} // namespace goeswith
