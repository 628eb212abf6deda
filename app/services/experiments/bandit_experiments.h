#pragma once

#include "app/workspace/loaded_model.h"
#include "app/workspace/model_cache.h"
#include "core/models/bandits/bandit.h"
#include "core/report/report.h"

namespace goeswith {

/// The arms of a simulated Bernoulli bandit.
struct BanditArms {
    std::vector<std::string> names = {};
    /// The reward probability of each arm.
    std::vector<double> rates = {};
    /// A sentence on the source of the rates, for the result table.
    std::string note;
};

/// Parses rates such as "0.1, 0.2" or "10% 20%". Throws InputError for a token that is not a number.
BanditArms parseArmRates(std::string_view text);

/// Returns one arm for each top suggestion for `seedItem`. Its rate is the fraction of the orders of the seed and of
/// similar seeds that contain the suggestion.
BanditArms makeSuggestionArms(const LoadedModel& model, const RuleSet& rules, ItemIndex seedItem);

/// Returns one arm for each run. Its rate is the run's HR@10 on the test seeds or customers.
BanditArms makeRunArms(const ModelCache& modelCache, const std::vector<Run>& runs);

/// Returns the final point of each series of `regret`, one row for each policy.
ReportTable makeRegretTable(const BanditArms& arms, const Figure& regret);

/// Evaluates the policies of `options` offline on the workspace's logged impressions.
ReportTable makeReplayTable(const WorkspaceData& data, const BanditOptions& options);

} // namespace goeswith
