#pragma once

#include "core/math/sparse_matrix.h"
#include "core/ranking/recommender.h"

#include <functional>

namespace goeswith {

/// A base class for scorers that score one candidate at a time and ignore the target category.
class ItemScorer : public SeedScorer {
public:
    std::vector<float> scoreItems(CategoryIndex target, std::span<const ItemIndex> candidates) const final;

protected:
    /// Higher is better. NaN if the model cannot score `candidate`.
    virtual float scoreItem(ItemIndex candidate) const = 0;
};

/// A base class for scorers that compute the scores of a few items in advance, and cannot score any other item.
class SparseScorer : public ItemScorer {
public:
    const std::vector<ItemIndex>* getScorableItems() const final { return &items_; }

protected:
    enum class Aggregation { Sum, Max };

    /// Sets each item's score to the aggregate of the `contributions` whose column is that item. Call it once.
    void setScores(std::vector<SparseEntry> contributions, Aggregation aggregation);
    float scoreItem(ItemIndex candidate) const final;

private:
    /// Sorted.
    std::vector<ItemIndex> items_;
    std::vector<float> scores_;
};

/// The at most three `indices` with the highest positive weight, highest first. Explanations list these.
std::vector<int> selectTopContributors(std::span<const int> indices, const std::function<float(int)>& getWeight);

/// The value at `column` in `row`, which must be sorted by column, or `fallback` if the row has no such entry.
float findValue(SparseRow row, std::int32_t column, float fallback = 0);

/// The column of each entry of `row`.
std::vector<int> extractColumns(SparseRow row);

} // namespace goeswith
