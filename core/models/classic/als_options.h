#pragma once

#include "core/models/classic/als.h"
#include "core/training/parameter_schema.h"

namespace goeswith {

/// The options of every model that uses ALS. The member initializers are the defaults for ratings.
struct AlsOptions {
    /// See `AlsProblem` for these four.
    int factorCount = 20;
    int maxIterations = 30;
    float tolerance = 0.01F;
    float penalty = 7;
    /// For ratings only: `AlsProblem::penaltyPerValue`.
    float penaltyPerRating = 0.06F;
    /// For ratings only: whether to subtract the mean rating and fit biases.
    bool useBiases = true;
    /// For purchases only: an item that was bought n times has confidence 1 + `confidence` × log2(1 + n).
    float confidence = 5;
};

/// The defaults of the models that train on purchases only.
inline constexpr AlsOptions implicitAlsDefaults{.factorCount = 64, .maxIterations = 15, .tolerance = 0, .penalty = 30};

/// Every option but `confidence`.
ParameterSchema<AlsOptions> makeRatingAlsSchema();
/// `factorCount`, `maxIterations`, `penalty` and `confidence`.
ParameterSchema<AlsOptions> makeImplicitAlsSchema();
/// `confidence` only, for a model that uses `makeRatingAlsSchema` and also accepts purchases.
ParameterSchema<AlsOptions> makeConfidenceSchema();

/// `ratings` has `columnCount` columns. Subtracts their mean if `options.useBiases`.
AlsProblem makeRatingProblem(SparseMatrix ratings, std::size_t columnCount, const AlsOptions& options,
                             std::uint64_t randomSeed);
/// `counts` has `columnCount` columns. Converts its purchase counts to confidences.
AlsProblem makeImplicitProblem(SparseMatrix counts, std::size_t columnCount, const AlsOptions& options,
                               std::uint64_t randomSeed);

} // namespace goeswith
