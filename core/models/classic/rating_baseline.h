#pragma once

#include "core/data/history.h"
#include "core/math/sparse_matrix.h"
#include "core/util/json.h"

#include <algorithm>

namespace goeswith {

/// The mean and the range of a set of ratings.
struct RatingScale {
    float mean = 0;
    float minRating = 0;
    float maxRating = 0;

    float clamp(float rating) const { return std::clamp(rating, minRating, maxRating); }
};

/// Model files store a scale as the array [mean, minRating, maxRating].
void to_json(Json& json, const RatingScale& scale);
void from_json(const Json& json, RatingScale& scale);

/// All fields are 0 if `ratings` has no entries.
RatingScale computeRatingScale(const SparseMatrix& ratings);

/// Predicts a rating as the global mean plus a regularized bias of the customer and one of the item.
class BaselinePredictor {
public:
    /// `ratings` has shape customers × `itemCount`.
    BaselinePredictor(const SparseMatrix& ratings, ItemIndex itemCount);

    const RatingScale& getScale() const { return scale_; }
    /// Not clamped to the scale. The bias of `noCustomer` and of `noItem` is 0.
    float predictRating(CustomerIndex customer, ItemIndex item) const {
        return scale_.mean + (customer != noCustomer ? customerBiases_[customer] : 0) +
               (item != noItem ? itemBiases_[item] : 0);
    }

private:
    RatingScale scale_;
    std::vector<float> customerBiases_;
    std::vector<float> itemBiases_;
};

} // namespace goeswith
