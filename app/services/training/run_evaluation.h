#pragma once

#include "app/workspace/loaded_model.h"
#include "core/evaluation/item_evaluation.h"

namespace goeswith {

/// Ranks every test query: one for each seed and target category or, if `usesTargetCategory` is false, one for each
/// seed. Throws InputError if the run cannot be scored on held-out items.
std::vector<QueryResult> evaluateRun(const LoadedModel& model, bool usesTargetCategory = true);

/// Computes a run's metrics under the protocol that it was trained for. `split` may be `DataSplit::Validation` only for
/// a customer model. Throws InputError if the run cannot be scored.
MetricSummary scoreRun(const LoadedModel& model, DataSplit split = DataSplit::Test);

} // namespace goeswith
