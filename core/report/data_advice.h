#pragma once

#include "core/data/dataset.h"

namespace goeswith {

/// An assessment of whether a snapshot has enough labels to train on, and of what would improve it.
struct DataAdvice {
    enum class Level {
        /// No two items occur together.
        None,
        /// Items occur together, but there are few complement pairs or none.
        Low,
        Sufficient
    };

    enum class Remedy { CategorizeItems, DownloadImages, MergeSmallCategories, AddOrdersOrSets };

    /// A category with fewer items counts as small.
    static constexpr std::size_t minCategorySize = 5;

    Level level = Level::None;
    /// The number of labeled or approved pairs that satisfy `isComplement`.
    std::size_t pairCount = 0;
    /// The percentage of items that are in such a pair, rounded down.
    std::size_t coveragePercent = 0;
    std::size_t uncategorizedItemCount = 0;
    /// The number of items whose image is a URL that has not been downloaded.
    std::size_t remoteImageCount = 0;
    CategoryIndex categoryCount = 0;
    CategoryIndex smallCategoryCount = 0;
    /// In descending order of priority.
    std::vector<Remedy> remedies;
};

DataAdvice assessTrainingData(const CatalogSnapshot& snapshot);

} // namespace goeswith
