#pragma once

#include "core/models/bandits/bandit_simulation.h"
#include "core/models/bandits/replay.h"
#include "core/report/report.h"

namespace goeswith {

/// The name of `policy` in tables and legends, such as "Thompson sampling".
std::string getPolicyName(BanditPolicy policy);

/// The name of the policy of `result`, or "The log itself" for the logging policy.
std::string getReplayLabel(const ReplayResult& result);

/// The regret curves of `simulation` so far, with one series for each policy.
Figure makeRegretFigure(const BanditSimulation& simulation);

} // namespace goeswith
