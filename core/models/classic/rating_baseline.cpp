#include "core/models/classic/rating_baseline.h"

namespace goeswith {
namespace {

constexpr int baselineIterationCount = 4;
/// Shrinks a bias as if its row had this many additional ratings with residual 0.
constexpr float baselinePseudoCount = 5;

/// Sets each of `rowBiases` to the shrunk mean residual of its row in `ratings`, with `columnBiases` fixed.
void updateRowBiases(const SparseMatrix& ratings, float mean, const std::vector<float>& columnBiases,
                     std::vector<float>& rowBiases) {
    for (std::size_t row = 0; row < ratings.getRowCount(); ++row) {
        rowBiases[row] = 0;
        for (const auto [column, rating] : ratings[row]) {
            rowBiases[row] += (rating - mean - columnBiases[column]) / (ratings[row].size() + baselinePseudoCount);
        }
    }
}

} // namespace

void to_json(Json& json, const RatingScale& scale) {
    json = {scale.mean, scale.minRating, scale.maxRating};
}

void from_json(const Json& json, RatingScale& scale) {
    scale = {.mean = json.at(0), .minRating = json.at(1), .maxRating = json.at(2)};
}

RatingScale computeRatingScale(const SparseMatrix& ratings) {
    const SparseRow entries = ratings.getEntries();
    if (entries.empty()) {
        return {};
    }
    RatingScale scale{.minRating = entries.front().value, .maxRating = entries.front().value};
    double sum = 0;
    for (const SparseEntry& entry : entries) {
        sum += entry.value;
        scale.minRating = std::min(scale.minRating, entry.value);
        scale.maxRating = std::max(scale.maxRating, entry.value);
    }
    scale.mean = static_cast<float>(sum / entries.size());
    return scale;
}

BaselinePredictor::BaselinePredictor(const SparseMatrix& ratings, ItemIndex itemCount)
    : scale_(computeRatingScale(ratings)), customerBiases_(ratings.getRowCount()), itemBiases_(itemCount) {
    const SparseMatrix ratingsByItem = ratings.transpose(itemCount);
    for (int iteration = 0; iteration < baselineIterationCount; ++iteration) {
        updateRowBiases(ratingsByItem, scale_.mean, customerBiases_, itemBiases_);
        updateRowBiases(ratings, scale_.mean, itemBiases_, customerBiases_);
    }
}

} // namespace goeswith
