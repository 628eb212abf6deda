#pragma once

#include "app/workspace/loaded_model.h"

namespace goeswith {

/// Throws InputError if the model of `run` recommends only for customers.
void validateItemModel(const Run& run);

/// Reads a table with the columns `seed_id` and `category`. An empty category is `noCategory`. Throws InputError if
/// any row has an unknown item or category.
std::vector<CategoryQuery> readQueries(const Path& file, const Catalog& catalog);

/// Returns one list for each query, computed in parallel. A query without a target category gets the published list
/// or, with `usesRoundRobin`, the paper's round robin over complementary categories.
std::vector<ScoredItems> recommendForQueries(const LoadedModel& model, const std::shared_ptr<const RuleSet>& rules,
                                             std::span<const CategoryQuery> queries, const RankOptions& options,
                                             bool usesRoundRobin = false);

} // namespace goeswith
