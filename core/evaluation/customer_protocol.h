#pragma once

#include "core/evaluation/metrics.h"
#include "core/ranking/recommender.h"
#include "core/training/training_config.h"

// The evaluation of recommendations for customers, on interactions that are held out by time.

namespace goeswith {

/// The index of `name`, in any letter case, in `history.departments`. Throws InputError if it is absent or empty.
int findDepartmentByName(const InteractionHistory& history, const std::string& name);

/// The department that a run is evaluated on: the target department of `config`, or `anyDepartment` if it has none.
int getScoredDepartment(const InteractionHistory& history, const TrainingConfig& config);

/// Evaluates `recommender`, which was trained on the training split, on the interactions in `split` and `department`.
/// For each customer it ranks the whole catalog except the customer's training items. A rated item is relevant only if
/// its rating is at least the mean training rating, and an empty list counts as a miss.
/// Returns an empty summary if no held-out interaction can be scored.
MetricSummary evaluateByCustomer(const CatalogSnapshot& snapshot, const Recommender& recommender, DataSplit split,
                                 int department = anyDepartment);

/// NDCG@10 of `evaluateByCustomer` on the validation split, or nullopt if that has no queries.
std::optional<double> computeCustomerValidationNdcg(const CatalogSnapshot& snapshot, const Recommender& recommender,
                                                    int department);

} // namespace goeswith
