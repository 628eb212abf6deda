#pragma once

#include "core/models/neural/network.h"
#include "core/training/model_definition.h"

namespace goeswith {

/// The training loop of every neural model. It stops early on validation NDCG@10 and keeps the best epoch; without
/// validation queries it runs a fixed number of epochs. The model file holds the feature pipeline, the networks and
/// the ids of the warm items. Throws InputError if no label joins two categories, or memory does not suffice.
TrainingResult trainNetworks(const NetworkSpec& spec, const Dataset& dataset, const TrainingConfig& config,
                             const ProgressCallbacks& progress);

} // namespace goeswith
