#pragma once

#include "core/models/neural/ensemble.h"

namespace goeswith {

/// Assigns the items of one training to rows of `ModelInputs`: the training items first, then the validation items.
struct TrainingRows {
    TrainingRows(const Dataset& dataset, const TrainingConfig& config, bool useWarmVectors);

    /// The item of each row.
    std::vector<ItemIndex> items;
    std::size_t trainingRowCount = 0;
    /// The row of each catalog item, or -1.
    std::vector<int> itemRows;
    /// Pairs of rows from different categories.
    ItemPairs complements;
    ItemPairs rejectedPairs;
    /// The warm vector of each row, or -1.
    std::vector<int> warmSlots;
    /// The item id of each warm vector.
    std::vector<std::string> warmIds;
};

/// The validation queries of a training, in terms of its rows. A refit has none.
class ValidationSet {
public:
    ValidationSet(const CatalogSnapshot& snapshot, const TrainingRows& rows, const FeaturePipeline& pipeline,
                  bool isRefit);

    bool empty() const { return queries_.empty(); }
    /// Returns the mean NDCG@10. `vectors` has a row for each of `TrainingRows::items`.
    double computeNdcg(const Ensemble& ensemble, const ItemVectors& vectors) const;

private:
    std::vector<CategoryQuery> queries_;
    std::vector<int> seedRows_;
    /// Indices of `FeaturePipeline`.
    std::vector<int> targets_;
    /// By catalog category.
    std::vector<std::vector<int>> candidateRows_;
};

} // namespace goeswith
