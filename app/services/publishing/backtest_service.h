#pragma once

#include "app/services/publishing/backtest_report.h"
#include "app/workspace/workspace_context.h"

namespace goeswith {

/// Trains the config of the published run, or the default one, on the first 80% of the orders, and scores its
/// published lists and the baselines on the rest. It stores no run. If `usesNetwork` is false, the link score gets no
/// features from the neural model. Throws InputError if there are too few orders.
BacktestReport runBacktest(const WorkspaceContext& context, bool usesNetwork, const ProgressCallbacks& callbacks);

} // namespace goeswith
