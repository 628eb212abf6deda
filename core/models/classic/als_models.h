#pragma once

#include "core/models/classic/factor_recommender.h"

namespace goeswith {

/// The problem for the training ratings of `context` if the dataset has ratings, and otherwise for its purchase
/// counts. For ratings, also stores their scale in `result`. Shape: customers × items.
AlsProblem prepareCustomerProblem(const FitContext& context, const AlsOptions& options, TrainingResult& result);

/// Solves `prepareCustomerProblem`, and stores the factors for `loadFactorRecommender`.
void fitCustomerFactors(const FitContext& context, const AlsOptions& options, TrainingResult& result);

} // namespace goeswith
