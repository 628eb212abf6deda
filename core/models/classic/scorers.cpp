#include "core/models/classic/scorers.h"

#include "core/math/top_k.h"

namespace goeswith {

std::vector<float> ItemScorer::scoreItems(CategoryIndex /*target*/, std::span<const ItemIndex> candidates) const {
    std::vector<float> scores(candidates.size());
    std::ranges::transform(candidates, scores.begin(), [this](ItemIndex item) { return scoreItem(item); });
    return scores;
}

void SparseScorer::setScores(std::vector<SparseEntry> contributions, Aggregation aggregation) {
    std::ranges::stable_sort(contributions, {}, &SparseEntry::column);
    for (const auto [item, value] : contributions) {
        if (items_.empty() || items_.back() != item) {
            items_.push_back(item);
            scores_.push_back(value);
        } else if (aggregation == Aggregation::Sum) {
            scores_.back() += value;
        } else {
            scores_.back() = std::max(scores_.back(), value);
        }
    }
}

float SparseScorer::scoreItem(ItemIndex candidate) const {
    const auto match = std::ranges::lower_bound(items_, candidate);
    return match != items_.end() && *match == candidate ? scores_[match - items_.begin()] : NAN;
}

std::vector<int> selectTopContributors(std::span<const int> indices, const std::function<float(int)>& getWeight) {
    constexpr std::size_t maxContributorCount = 3;
    std::vector<float> weights(indices.size());
    std::ranges::transform(indices, weights.begin(), getWeight);
    std::vector<int> contributors;
    for (const int topIndex : findTopKIndices(weights, maxContributorCount, 0)) {
        contributors.push_back(indices[topIndex]);
    }
    return contributors;
}

float findValue(SparseRow row, std::int32_t column, float fallback) {
    const auto match = std::ranges::lower_bound(row, column, {}, &SparseEntry::column);
    return match != row.end() && match->column == column ? match->value : fallback;
}

std::vector<int> extractColumns(SparseRow row) {
    std::vector<int> columns(row.size());
    std::ranges::transform(row, columns.begin(), &SparseEntry::column);
    return columns;
}

} // namespace goeswith
