#pragma once

#include "app/workspace/workspace_context.h"
#include "core/report/comparison.h"

namespace goeswith {

/// Returns the test results of `run`. Throws InputError unless it meets `comparisonRequirements` and was trained on
/// the current image features.
VariantResults evaluateForComparison(const WorkspaceContext& context, const Run& run);

/// Compares `runs` with the first of them. `results` holds the `evaluateForComparison` of each run.
Report compareRuns(const WorkspaceData& data, const std::vector<Run>& runs, std::span<const VariantResults> results);

/// Returns one row for each run, with its settings and training statistics.
ReportTable makeRunsTable(const std::vector<Run>& runs);

} // namespace goeswith
