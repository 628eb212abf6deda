#pragma once

#include "core/links/link_model.h"
#include "core/util/progress.h"

namespace goeswith {

/// Trains a neural model on one fold's dataset. It is called concurrently, and may return null.
using NetworkTrainer = std::function<std::unique_ptr<Recommender>(const Dataset&)>;

/// Fits the trees to predict later baskets from earlier ones or, if there are too few dated baskets, by 5-fold
/// cross-fitting. With too few baskets the result has no trees. `trainNetwork` may be empty.
LinkModel fitLinkModel(const ContentIndex& content, const NetworkTrainer& trainNetwork, std::int64_t randomSeed,
                       const ProgressCallbacks& callbacks = {});

} // namespace goeswith
