#include "core/models/classic/als_models.h"

#include "core/models/classic/classic_models.h"
#include "core/models/classic/interactions.h"

namespace goeswith {
namespace {

AlsProblem makePurchaseProblem(const FitContext& context, const AlsOptions& options) {
    return makeImplicitProblem(buildCountMatrix(context.dataset, context.config), context.dataset.getCatalog().size(),
                               options, context.config.randomSeed);
}

/// Ignores the values of ratings.
void fitImplicitFactors(const FitContext& context, const AlsOptions& options, TrainingResult& result) {
    storeFactors(context.dataset, factorize(makePurchaseProblem(context, options), context.callbacks), 0, result);
}

} // namespace

AlsProblem prepareCustomerProblem(const FitContext& context, const AlsOptions& options, TrainingResult& result) {
    if (!context.dataset.getHistory().hasRatings()) {
        return makePurchaseProblem(context, options);
    }
    SparseMatrix ratings = buildRatingMatrix(context.dataset, context.config);
    storeRatingScale(ratings, result);
    return makeRatingProblem(std::move(ratings), context.dataset.getCatalog().size(), options,
                             context.config.randomSeed);
}

void fitCustomerFactors(const FitContext& context, const AlsOptions& options, TrainingResult& result) {
    const Factorization factorization = factorize(prepareCustomerProblem(context, options, result), context.callbacks);
    storeFactors(context.dataset, factorization, 0, result);
}

ModelDefinition defineAlsWrModel() {
    return defineClassicModel({.name = "als-wr",
                               .summary = "Factors of the ratings, by alternating least squares",
                               .requirement = DataRequirement::Ratings},
                              makeRatingAlsSchema(), {}, fitCustomerFactors, loadFactorRecommender);
}

ModelDefinition defineAlsImplicitModel() {
    return defineClassicModel({.name = "als-implicit", .summary = "Factors of what was bought, without ratings"},
                              makeImplicitAlsSchema(), implicitAlsDefaults, fitImplicitFactors, loadFactorRecommender);
}

} // namespace goeswith
