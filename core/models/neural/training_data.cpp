#include "core/models/neural/training_data.h"

#include "core/evaluation/protocol.h"
#include "core/util/parallel.h"

#include <numeric>

namespace goeswith {

TrainingRows::TrainingRows(const Dataset& dataset, const TrainingConfig& config, bool useWarmVectors)
    : itemRows(dataset.getCatalog().size(), -1) {
    const Catalog& catalog = dataset.getCatalog();
    items = catalog.getItemsUpTo(config.refit ? DataSplit::Test : DataSplit::Validation);
    const auto validationItems = std::ranges::stable_partition(
        items, [&](ItemIndex item) { return config.refit || catalog[item].split == DataSplit::Train; });
    trainingRowCount = items.size() - validationItems.size();
    for (int row = 0; row < std::ssize(items); ++row) {
        itemRows[items[row]] = row;
    }
    for (const ItemPair& pair :
         filterPairsUpTo(catalog, dataset.snapshot->rejectedPairs, config.getLastTrainingSplit())) {
        if (isComplement(catalog, pair)) {
            rejectedPairs.push_back({.seedItem = itemRows[pair.seedItem], .complement = itemRows[pair.complement]});
        }
    }
    warmSlots.assign(items.size(), -1);
    for (const ItemPair& pair : selectTrainingPairs(*dataset.snapshot, config)) {
        if (!isComplement(catalog, pair)) {
            continue;
        }
        complements.push_back(
            {.seedItem = itemRows[pair.seedItem], .complement = itemRows[pair.complement], .weight = pair.weight});
        if (int& slot = warmSlots[itemRows[pair.complement]]; slot < 0 && useWarmVectors) {
            slot = static_cast<int>(warmIds.size());
            warmIds.push_back(catalog[pair.complement].id);
        }
    }
}

ValidationSet::ValidationSet(const CatalogSnapshot& snapshot, const TrainingRows& rows, const FeaturePipeline& pipeline,
                             bool isRefit)
    : queries_(isRefit ? std::vector<CategoryQuery>() : getValidationQueries(snapshot)),
      candidateRows_(snapshot.catalog.getCategoryCount()) {
    // Consecutive queries then read the same candidates, which stay in the cache.
    std::ranges::stable_sort(queries_, {}, &CategoryQuery::target);
    for (CategoryQuery& query : queries_) {
        seedRows_.push_back(rows.itemRows[query.seedItem]);
        targets_.push_back(pipeline.findCategoryIndex(snapshot.catalog.getCategoryName(query.target)));
        std::ranges::transform(query.relevantItems, query.relevantItems.begin(),
                               [&](ItemIndex item) { return rows.itemRows[item]; });
        std::ranges::sort(query.relevantItems);
    }
    for (const ItemIndex item : snapshot.catalog.getItemsUpTo(DataSplit::Validation)) {
        candidateRows_[snapshot.catalog.getCategory(item)].push_back(rows.itemRows[item]);
    }
}

double ValidationSet::computeNdcg(const Ensemble& ensemble, const ItemVectors& vectors) const {
    constexpr std::size_t chunkSize = 256;
    std::vector<double> ndcgs(queries_.size());
    parallelForChunks(queries_.size(), chunkSize, [&](std::size_t begin, std::size_t end) {
        const Matrix queryVectors = ensemble.translate(vectors.seeds, std::span(seedRows_).subspan(begin, end - begin),
                                                       std::span(targets_).subspan(begin, end - begin));
        for (std::size_t index = begin; index < end; ++index) {
            const std::vector<int>& rows = candidateRows_[queries_[index].target];
            ndcgs[index] =
                computeNdcgAt10(queries_[index], rows,
                                ensemble.scoreCandidates(queryVectors.getRow(index - begin), vectors.candidates, rows));
        }
    });
    return std::accumulate(ndcgs.begin(), ndcgs.end(), 0.0) / ndcgs.size();
}

} // namespace goeswith
