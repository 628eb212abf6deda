#pragma once

#include "app/workspace/workspace_context.h"

namespace goeswith {

/// Computes missing image features, trains a model and stores it as a run. An interrupted training resumes from its
/// last checkpoint. If `name` is empty, it is derived from `describeConfig`.
Run trainRun(const WorkspaceContext& context, const TrainingConfig& config, std::string name,
             const ProgressCallbacks& callbacks);

/// Returns the newest run of `config` on the current data and features, and trains one if there is none.
Run ensureRun(const WorkspaceContext& context, const TrainingConfig& config, const ProgressCallbacks& callbacks);

} // namespace goeswith
