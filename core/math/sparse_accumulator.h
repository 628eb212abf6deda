#pragma once

#include "core/math/sparse_matrix.h"
#include "core/math/top_k.h"

#include <algorithm>
#include <ranges>

namespace goeswith {

/// A map from the indices in [0, size) to values, with constant-time access. Clearing is linear in the number of
/// entries, not in the size, so one accumulator can be reused for every row of a sparse product.
template <class Value>
class SparseAccumulator {
public:
    /// Removes all entries and makes the indices in [0, `size`) valid.
    void reset(std::size_t size) {
        for (const int index : indices_) {
            slots_[index] = 0;
        }
        slots_.resize(std::max(size, slots_.size()));
        indices_.clear();
        values_.clear();
    }

    /// Inserts a value-initialized entry if `index` is absent. An insertion invalidates references.
    Value& operator[](int index) {
        if (slots_[index] == 0) {
            indices_.push_back(index);
            values_.emplace_back();
            slots_[index] = static_cast<int>(indices_.size());
        }
        return values_[slots_[index] - 1];
    }

    void insert(int index) { (*this)[index]; }

    /// Returns `Value()` if `index` is absent.
    Value get(int index) const { return slots_[index] == 0 ? Value() : values_[slots_[index] - 1]; }

    /// The (index, value) pairs in insertion order.
    auto getEntries() const { return std::views::zip(indices_, values_); }

    /// The `count` entries with the highest positive `getScore(index, value)`, as (index, score) in descending order.
    template <class ScoreFunction>
    std::vector<SparseEntry> findTop(std::size_t count, const ScoreFunction& getScore) const {
        std::vector<float> scores(indices_.size());
        std::ranges::transform(indices_, values_, scores.begin(), getScore);
        std::vector<SparseEntry> top;
        for (const int slot : findTopKIndices(scores, count, 0)) {
            top.push_back({.column = indices_[slot], .value = scores[slot]});
        }
        return top;
    }

private:
    /// For each index, its position in `indices_` plus 1, or 0 if it is absent.
    std::vector<int> slots_;
    std::vector<int> indices_;
    std::vector<Value> values_;
};

} // namespace goeswith
