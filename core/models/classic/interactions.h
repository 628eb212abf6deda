#pragma once

#include "core/data/dataset.h"
#include "core/ranking/recommender.h"
#include "core/training/training_config.h"

namespace goeswith {

/// The interaction counts in the training splits of `config`. Shape: customers × items.
SparseMatrix buildCountMatrix(const Dataset& dataset, const TrainingConfig& config);
/// The ratings on `criterion` in the training splits of `config`. Shape: customers × items.
SparseMatrix buildRatingMatrix(const Dataset& dataset, const TrainingConfig& config, int criterion = 0);
/// The non-empty baskets without their held-out items; every value is 1. If the dataset has no baskets, each training
/// pair is one. Shape: baskets × items.
SparseMatrix buildBasketMatrix(const Dataset& dataset, const TrainingConfig& config);
/// `buildCountMatrix` if `config` splits by customer, and otherwise `buildBasketMatrix`.
SparseMatrix buildCooccurrenceRows(const Dataset& dataset, const TrainingConfig& config);

/// The item of `seed`, or the items of its customer up to `lastSplit`, sorted. Empty for an external item.
std::vector<ItemIndex> getSeedItems(const Dataset& dataset, DataSplit lastSplit, const Seed& seed);

} // namespace goeswith
