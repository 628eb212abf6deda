#pragma once

#include "core/models/classic/classic_model.h"

namespace goeswith {

struct ContentOptions {
    /// The number of most frequent item traits that are inputs.
    int maxTraitCount = 300;
    /// The L2 penalty on each customer's weights and on the global weights.
    float customerPenalty = 15;
    /// The L2 penalty on the weights of each customer trait.
    float groupPenalty = 100;
};

ParameterSchema<ContentOptions> makeContentSchema();

/// Fits a ridge regression from item traits to ratings or purchases:
///
///     score(c, i) = mean + bias[i] + x[i] · (w[global] + Σ w[g] + w[c])
///
/// where x[i] encodes the traits of item i, and g ranges over the traits of customer c.
void fitContentRegression(const FitContext& context, const ContentOptions& options, TrainingResult& result);

/// Loads what `fitContentRegression` stored.
std::unique_ptr<Recommender> loadContentRecommender(const LoadContext& context);

} // namespace goeswith
