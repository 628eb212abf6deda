#pragma once

#include "app/workspace/workspace_context.h"
#include "core/report/report.h"

namespace goeswith {

struct StudyOptions {
    /// Each config is trained with the random seeds 1 to this.
    int randomSeedCount = 3;
    /// Overrides, applied to every model that has the key.
    Json settings = Json::object();
    /// If positive, each model is first tuned with this time budget.
    double tuningSeconds = 0;

    bool operator==(const StudyOptions&) const = default;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(StudyOptions, randomSeedCount, settings, tuningSeconds)

/// Reproduces the paper's tables and figures, and adds an ablation of the design choices and accuracy by label share.
/// It trains only missing runs, so an interrupted study can be resumed.
Report runPaperStudy(const WorkspaceContext& context, const StudyOptions& options, const ProgressCallbacks& callbacks);

/// Scores the `listAblationVariants` of `base`, each with `randomSeedCount` consecutive random seeds starting at that
/// of `base`. It trains only missing runs.
Report runAblation(const WorkspaceContext& context, const TrainingConfig& base, int randomSeedCount,
                   const ProgressCallbacks& callbacks);

} // namespace goeswith
