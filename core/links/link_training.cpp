#include "core/links/link_training.h"

#include "core/data/baskets.h"
#include "core/links/link_candidates.h"
#include "core/util/parallel.h"
#include "core/util/random.h"

namespace goeswith {
namespace {

/// With fewer baskets of two or more items, the fixed weights are more accurate than fitted trees.
constexpr std::size_t minBasketCount = 100;
/// With fewer dated baskets, random folds are more accurate than splits in time, because they use every basket.
constexpr std::size_t minDatedBasketCount = 1000;
/// The fraction of the baskets that provides a fold's labels.
constexpr float labelFraction = 0.2F;
constexpr int randomFoldCount = 5;
/// The first temporal split is at 90% of the history, and each further one is `timeSplitStep` earlier.
constexpr int timeSplitCount = 4;
constexpr float timeSplitStep = 0.1F;
/// A fold has at most `maxFoldSeedCount` seeds. No fold is added once their total reaches `sufficientSeedCount`.
constexpr std::size_t maxFoldSeedCount = 4000;
constexpr std::size_t sufficientSeedCount = 6000;
/// A label basket with more items is down-weighted, because a list can contain only a part of it.
constexpr float maxFullWeightBasketSize = 8;
constexpr float minNegativeSampleRate = 0.2F;
/// A seed's weight is its number of label baskets to this power.
constexpr float seedWeightExponent = 0.7F;
constexpr BoostingOptions boostingOptions{.treeCount = 300,
                                          .leafCount = 64,
                                          .learningRate = 0.07F,
                                          .minLeafHessian = 5,
                                          .l2Penalty = 20,
                                          .columnFraction = 0.6F};

/// One training fold, as row indices of `collectBaskets`.
struct Fold {
    /// Excluded from the features: the label rows and, in a temporal split, all later rows.
    std::vector<int> hiddenRows;
    std::vector<int> labelRows;
};

/// The rows that provide labels: the first of {orders}, {sets, orders} and {sets, orders, listed pairs} with at least
/// `minBasketCount` baskets of two or more items. Empty if none has.
std::vector<int> selectLabelRows(const CatalogSnapshot& snapshot, const SparseMatrix& baskets) {
    const auto firstOrderRow = static_cast<int>(std::ranges::count_if(snapshot.basketSources, &BasketSource::isSet));
    const auto firstPairRow = static_cast<int>(snapshot.baskets.getRowCount());
    for (const auto& [begin, end] : {std::pair(firstOrderRow, firstPairRow), std::pair(0, firstPairRow),
                                     std::pair(0, static_cast<int>(baskets.getRowCount()))}) {
        const auto rows = std::views::iota(begin, end);
        if (std::cmp_greater_equal(std::ranges::count_if(rows, [&](int row) { return baskets[row].size() > 1; }),
                                   minBasketCount)) {
            return rows | std::ranges::to<std::vector>();
        }
    }
    return {};
}

std::vector<Fold> splitIntoFolds(const CatalogSnapshot& snapshot, const SparseMatrix& baskets,
                                 std::int64_t randomSeed) {
    std::vector<int> rows = selectLabelRows(snapshot, baskets);
    const std::vector<int> datedRows = sortDatedBaskets(snapshot);
    const bool isDated = datedRows.size() * 5 >= rows.size() * 4 && datedRows.size() >= minDatedBasketCount;
    if (rows.empty()) {
        return {};
    }
    if (isDated) {
        rows = datedRows;
    } else {
        Random(randomSeed).shuffle(rows);
    }
    const auto getRows = [&](float begin, float end) {
        const auto getIterator = [&](float fraction) {
            return rows.begin() + std::lround(std::clamp(fraction, 0.0F, 1.0F) * static_cast<double>(rows.size()));
        };
        return std::vector(getIterator(begin), getIterator(end));
    };
    std::vector<Fold> folds;
    for (int index = 1; index <= (isDated ? timeSplitCount : randomFoldCount); ++index) {
        const float begin = 1 - static_cast<float>(index) * (isDated ? timeSplitStep : labelFraction);
        const float end = begin + labelFraction;
        folds.push_back({.hiddenRows = getRows(begin, isDated ? 1 : end), .labelRows = getRows(begin, end)});
    }
    return folds;
}

Dataset makeFoldDataset(const Dataset& dataset, const Fold& fold) {
    const CatalogSnapshot& snapshot = *dataset.snapshot;
    const std::size_t basketCount = snapshot.baskets.getRowCount();
    std::vector<bool> isHidden(basketCount + snapshot.listedPairs.size());
    std::ranges::for_each(fold.hiddenRows, [&](int row) { isHidden[row] = true; });
    std::vector<int> basketRows;
    ItemPairs listedPairs;
    for (std::size_t row = 0; row < isHidden.size(); ++row) {
        if (!isHidden[row] && row < basketCount) {
            basketRows.push_back(static_cast<int>(row));
        } else if (!isHidden[row]) {
            listedPairs.push_back(snapshot.listedPairs[row - basketCount]);
        }
    }
    Dataset foldDataset = dataset;
    foldDataset.snapshot =
        std::make_shared<CatalogSnapshot>(selectBaskets(snapshot, std::move(basketRows), std::move(listedPairs)));
    foldDataset.checkpoints = nullptr;
    return foldDataset;
}

/// A fold's label baskets, and a random sample of the items that are seeds in them.
struct FoldLabels {
    FoldLabels(const Fold& fold, const SparseMatrix& allBaskets, ItemIndex itemCount, std::int64_t randomSeed) {
        for (const int row : fold.labelRows) {
            if (allBaskets[row].size() <= maxRetailBasketSize) {
                baskets.addRow(allBaskets[row]);
            }
        }
        basketsByItem = baskets.transpose(itemCount);
        for (ItemIndex item = 0; item < itemCount; ++item) {
            if (std::ranges::any_of(basketsByItem[item], &SparseEntry::value)) {
                seedItems.push_back(item);
            }
        }
        Random(randomSeed).shuffle(seedItems);
        seedItems.resize(std::min(seedItems.size(), maxFoldSeedCount));
    }

    SparseMatrix baskets;
    SparseMatrix basketsByItem;
    std::vector<ItemIndex> seedItems;
};

TrainingRows makeSeedRows(const LinkSources& sources, const FoldLabels& labels, ItemIndex seedItem, Random random) {
    thread_local SparseAccumulator<float> sharedCounts;
    sharedCounts.reset(sources.content.getCatalog().size());
    float basketCount = 0;
    for (const auto [basket, isSeed] : labels.basketsByItem[seedItem]) {
        const auto size = static_cast<float>(labels.baskets[basket].size());
        const float weight = isSeed * std::pow(std::max(1.0F, size / maxFullWeightBasketSize), -0.7F);
        basketCount += weight;
        for (const SparseEntry entry : labels.baskets[basket]) {
            sharedCounts[entry.column] += weight;
        }
    }
    const SeedEvidence evidence(sources, {.item = seedItem});
    const std::vector<ItemIndex> candidates = generateCandidates(evidence, [](ItemIndex) { return true; });
    const Matrix features = computeLinkFeatures(evidence, candidates);
    TrainingRows rows;
    for (const auto [index, candidate] : std::views::enumerate(candidates)) {
        // Negatives are subsampled, easy ones at a lower rate, and weighted by the inverse rate, so that the
        // probabilities stay unbiased.
        const float sampleRate =
            sharedCounts.get(candidate) > 0
                ? 1
                : std::clamp(std::exp(features.getRow(index)[PriorMargin]) * 3, minNegativeSampleRate, 1.0F);
        if (random.nextBernoulli(sampleRate)) {
            rows.features.append_range(features.getRow(index));
            rows.labels.push_back(sharedCounts.get(candidate) / basketCount);
            rows.weights.push_back(std::pow(basketCount, seedWeightExponent) / sampleRate);
            rows.initialLogits.push_back(features.getRow(index)[PriorLogit]);
        }
    }
    return rows;
}

} // namespace

LinkModel fitLinkModel(const ContentIndex& content, const NetworkTrainer& trainNetwork, std::int64_t randomSeed,
                       const ProgressCallbacks& callbacks) {
    const Dataset& dataset = content.getDataset();
    const Catalog& catalog = dataset.getCatalog();
    const SparseMatrix baskets = collectBaskets(*dataset.snapshot, content);
    std::vector<FoldLabels> foldLabels;
    std::vector<Dataset> foldDatasets;
    for (std::size_t seedCount = 0; const Fold& fold : splitIntoFolds(*dataset.snapshot, baskets, randomSeed)) {
        if (seedCount < sufficientSeedCount) {
            seedCount +=
                foldLabels.emplace_back(fold, baskets, catalog.size(), randomSeed + foldLabels.size()).seedItems.size();
            foldDatasets.push_back(makeFoldDataset(dataset, fold));
        }
    }
    std::vector<std::unique_ptr<Recommender>> networks(foldDatasets.size());
    if (trainNetwork) {
        callbacks.onProgress("Training on earlier orders", 0);
        parallelFor(networks.size(), [&](std::size_t fold) { networks[fold] = trainNetwork(foldDatasets[fold]); });
    }
    TrainingRows rows{.columnCount = LinkFeatureCount};
    const std::size_t historyLength = sortDatedBaskets(*dataset.snapshot).size();
    for (std::size_t fold = 0; fold < foldLabels.size(); ++fold) {
        callbacks.onProgress("Collecting evidence for links",
                             static_cast<double>(fold) / static_cast<double>(foldLabels.size()));
        const LinkSources sources(content, *foldDatasets[fold].snapshot, historyLength, networks[fold].get());
        const std::vector<ItemIndex>& seedItems = foldLabels[fold].seedItems;
        std::vector<TrainingRows> rowsBySeed(seedItems.size());
        parallelFor(seedItems.size(), [&](std::size_t index) {
            rowsBySeed[index] =
                makeSeedRows(sources, foldLabels[fold], seedItems[index], Random(randomSeed + fold + (index << 8U)));
        });
        for (const TrainingRows& seedRows : rowsBySeed) {
            rows.features.append_range(seedRows.features);
            rows.labels.append_range(seedRows.labels);
            rows.weights.append_range(seedRows.weights);
            rows.initialLogits.append_range(seedRows.initialLogits);
        }
    }
    if (std::ranges::none_of(rows.labels, [](float label) { return label > 0; })) {
        return {};
    }
    return {.trees = BoostedTrees::fit(rows, boostingOptions, randomSeed, callbacks),
            .attributeNames = content.getAttributeNames()};
}

} // namespace goeswith
