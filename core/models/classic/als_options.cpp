#include "core/models/classic/als_options.h"

#include "core/models/classic/rating_baseline.h"

#include <cmath>

namespace goeswith {
namespace {

constexpr auto factorCountHelp = "The dimension of each customer's and item's latent vector";
constexpr auto iterationHelp = "Each iteration solves for the customers' factors, then for the items'";
constexpr auto penaltyHelp = "The L2 penalty on every latent vector";

AlsProblem makeBaseProblem(SparseMatrix rows, std::size_t columnCount, const AlsOptions& options,
                           std::uint64_t randomSeed) {
    return {.rows = std::move(rows),
            .columnCount = columnCount,
            .factorCount = options.factorCount,
            .penalty = options.penalty,
            .maxIterations = options.maxIterations,
            .tolerance = options.tolerance,
            .randomSeed = randomSeed};
}

} // namespace

ParameterSchema<AlsOptions> makeRatingAlsSchema() {
    return ParameterSchema<AlsOptions>()
        .add(&AlsOptions::factorCount, {.key = setting::factorCount,
                                        .label = "Factors",
                                        .help = factorCountHelp,
                                        .maxValue = maxFactorCount,
                                        .searchValues = {10, 20, 30}})
        .add(&AlsOptions::maxIterations,
             {.key = "iterations", .label = "Most rounds", .help = iterationHelp, .minValue = 1, .maxValue = 1000})
        .add(&AlsOptions::tolerance,
             {.key = "tolerance",
              .label = "Tolerance",
              .help = "Training stops when the relative change of the customers' factors is below this value",
              .maxValue = 1})
        .add(&AlsOptions::penalty, {.key = "penalty",
                                    .label = "Penalty",
                                    .help = penaltyHelp,
                                    .minValue = 1e-6,
                                    .maxValue = 1e6,
                                    .searchValues = {3, 7, 12}})
        .add(&AlsOptions::penaltyPerRating, {.key = "penalty_per_rating",
                                             .label = "Penalty per rating",
                                             .help = "Added to a vector's L2 penalty for each of its ratings",
                                             .maxValue = 100,
                                             .searchValues = {0.03, 0.06, 0.1}})
        .add(&AlsOptions::useBiases,
             {.key = "biases",
              .label = "Biases",
              .help = "Subtract the mean rating and fit a bias for each customer and item; off is plain ALS-WR"});
}

ParameterSchema<AlsOptions> makeImplicitAlsSchema() {
    return ParameterSchema<AlsOptions>()
        .add(&AlsOptions::factorCount, {.key = setting::factorCount,
                                        .label = "Factors",
                                        .help = factorCountHelp,
                                        .minValue = 1,
                                        .maxValue = maxFactorCount,
                                        .searchValues = {16, 32, 64, 128}})
        .add(&AlsOptions::maxIterations,
             {.key = "iterations", .label = "Rounds", .help = iterationHelp, .minValue = 1, .maxValue = 1000})
        .add(&AlsOptions::penalty, {.key = "penalty",
                                    .label = "Penalty",
                                    .help = penaltyHelp,
                                    .minValue = 1e-6,
                                    .maxValue = 1e6,
                                    .searchValues = {3, 10, 30, 100}})
        .include(makeConfidenceSchema());
}

ParameterSchema<AlsOptions> makeConfidenceSchema() {
    return ParameterSchema<AlsOptions>().add(
        &AlsOptions::confidence,
        {.key = "confidence",
         .label = "Confidence",
         .help = "The additional weight of a purchase; an item that was not bought has weight 1",
         .maxValue = 1e4,
         .searchValues = {1, 5, 20}});
}

AlsProblem makeRatingProblem(SparseMatrix ratings, std::size_t columnCount, const AlsOptions& options,
                             std::uint64_t randomSeed) {
    AlsProblem problem = makeBaseProblem(std::move(ratings), columnCount, options, randomSeed);
    problem.hasBiases = options.useBiases;
    problem.penaltyPerValue = options.penaltyPerRating;
    if (options.useBiases) {
        const float mean = computeRatingScale(problem.rows).mean;
        for (SparseEntry& entry : problem.rows.getEntries()) {
            entry.value -= mean;
        }
    }
    return problem;
}

AlsProblem makeImplicitProblem(SparseMatrix counts, std::size_t columnCount, const AlsOptions& options,
                               std::uint64_t randomSeed) {
    AlsProblem problem = makeBaseProblem(std::move(counts), columnCount, options, randomSeed);
    problem.isImplicit = true;
    for (SparseEntry& entry : problem.rows.getEntries()) {
        entry.value = 1 + options.confidence * std::log2(1 + entry.value);
    }
    return problem;
}

} // namespace goeswith
