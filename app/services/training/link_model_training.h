#pragma once

#include "core/links/link_model.h"
#include "core/training/model_definition.h"

namespace goeswith {

/// Fits the link score of a run. `network` is the run's own model, which was trained for `epochCount` epochs, or null.
/// If it has candidate vectors, smaller copies of it are trained on parts of the order history.
LinkModel trainLinkModel(const Dataset& dataset, const TrainingConfig& config, const Recommender* network,
                         int epochCount, const ProgressCallbacks& callbacks);

} // namespace goeswith
