#include "core/report/data_advice.h"

#include <algorithm>

namespace goeswith {
namespace {

/// There are enough pairs if their number reaches either of these bounds.
constexpr std::size_t sufficientPairCount = 500;
constexpr std::size_t sufficientPairsPerItem = 5;
constexpr std::size_t minCoveragePercent = 10;

DataAdvice computeAdviceStatistics(const CatalogSnapshot& snapshot) {
    const Catalog& catalog = snapshot.catalog;
    DataAdvice advice{.categoryCount = catalog.getCategoryCount()};
    std::vector<bool> isLabeled(catalog.size());
    for (const ItemPair& pair : mergePairs(snapshot.pairs, snapshot.approvedPairs)) {
        if (isComplement(catalog, pair)) {
            ++advice.pairCount;
            isLabeled[pair.seedItem] = isLabeled[pair.complement] = true;
        }
    }
    advice.coveragePercent = 100 * std::ranges::count(isLabeled, true) / std::max(1, catalog.size());
    for (const Item& item : catalog.getItems()) {
        advice.uncategorizedItemCount += item.category.empty() ? 1 : 0;
        advice.remoteImageCount += isUrl(item.image) ? 1 : 0;
    }
    for (CategoryIndex category = 0; category < catalog.getCategoryCount(); ++category) {
        advice.smallCategoryCount += catalog.getCategoryItems(category).size() < DataAdvice::minCategorySize ? 1 : 0;
    }
    return advice;
}

} // namespace

DataAdvice assessTrainingData(const CatalogSnapshot& snapshot) {
    DataAdvice advice = computeAdviceStatistics(snapshot);
    if (advice.pairCount == 0) {
        advice.level = snapshot.hasCoOccurrences() ? DataAdvice::Level::Low : DataAdvice::Level::None;
    } else if (advice.pairCount < std::min(sufficientPairCount, sufficientPairsPerItem * snapshot.catalog.size()) ||
               advice.coveragePercent < minCoveragePercent) {
        advice.level = DataAdvice::Level::Low;
    } else {
        advice.level = DataAdvice::Level::Sufficient;
    }
    if (advice.uncategorizedItemCount > 0) {
        advice.remedies.push_back(DataAdvice::Remedy::CategorizeItems);
    }
    if (advice.remoteImageCount > 0) {
        advice.remedies.push_back(DataAdvice::Remedy::DownloadImages);
    }
    if (advice.smallCategoryCount > 3 && advice.smallCategoryCount * 3 > advice.categoryCount) {
        advice.remedies.push_back(DataAdvice::Remedy::MergeSmallCategories);
    }
    if (advice.level != DataAdvice::Level::Sufficient &&
        (snapshot.baskets.getRowCount() == 0 || advice.categoryCount > 1)) {
        advice.remedies.push_back(DataAdvice::Remedy::AddOrdersOrSets);
    }
    return advice;
}

} // namespace goeswith
