#pragma once

#include "app/workspace/workspace_context.h"
#include "core/report/report_table.h"

namespace goeswith {

struct TuningResult {
    Run bestRun;
    /// One row for each trial, best first.
    ReportTable trials;
};

/// Searches for the settings with the highest validation NDCG@10. The first trial uses the defaults; each further one
/// changes up to two settings of the best so far. Keys in `fixedSettings` are not searched. No trial starts that is
/// expected to end after `budgetSeconds` of training time. Of the new runs, only the best is kept.
TuningResult tuneModel(const WorkspaceContext& context, const std::string& modelName, const Json& fixedSettings,
                       double budgetSeconds, const ProgressCallbacks& callbacks);

} // namespace goeswith
