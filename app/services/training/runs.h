#pragma once

#include "app/workspace/workspace_data.h"
#include "core/util/progress.h"

namespace goeswith {

/// Returns the stored runs, oldest first.
std::vector<Run> listRuns(const WorkspaceData& data);

/// Throws InputError, listing the existing names, if no run has this name.
Run findRunByName(const WorkspaceData& data, const std::string& name);

/// Returns the newest of `runs` that was trained with `config` on the current data and review decisions, or null.
const Run* findRun(const WorkspaceData& data, const std::vector<Run>& runs, const TrainingConfig& config);

/// Returns the run that Review and exports use: the newest refitted run of the complements family, otherwise the
/// newest refitted association rules run, otherwise null.
const Run* findPublishedRun(const std::vector<Run>& runs);

std::vector<CurvePoint> loadTrainingCurves(const WorkspaceData& data, const Run& run);

/// Stores `run.name` and `run.note`. Throws InputError if the name is blank or in use.
void updateRunDetails(const WorkspaceData& data, const Run& run);

void deleteRun(const WorkspaceData& data, const Run& run);

} // namespace goeswith
