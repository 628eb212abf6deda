#pragma once

#include "core/models/classic/als_options.h"
#include "core/models/classic/classic_model.h"

namespace goeswith {

/// The criterion index of the factors that all rating criteria share.
inline constexpr int sharedCriterion = -1;

/// Stores `factorization` for `criterion`, without its side rows and columns, and updates `result.epochCount`.
void storeFactors(const Dataset& dataset, const Factorization& factorization, int criterion, TrainingResult& result);
/// Appends the scale of the next criterion. A model without a scale ranks items but does not predict ratings.
void storeRatingScale(const SparseMatrix& ratings, TrainingResult& result);

/// Loads what the two functions above stored. A score is the inner product of a customer's and an item's vector,
/// summed over the shared factors and those of the criterion.
std::unique_ptr<Recommender> loadFactorRecommender(const LoadContext& context, const AlsOptions& options);

} // namespace goeswith
