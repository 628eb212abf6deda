#pragma once

#include "core/training/run.h"
#include "database/stores/workspace.h"

namespace goeswith {

/// Loads all runs, oldest first.
std::vector<Run> loadRuns(Workspace& workspace);
std::vector<CurvePoint> loadCurvePoints(Workspace& workspace, std::int64_t runId);
/// The path of the model file, relative to the workspace.
Path getModelPath(const Run& run);
/// Throws std::runtime_error if the model file is missing or does not match `run.checksum`.
SafetensorsFile loadModelFile(const Path& workspaceDirectory, const Run& run);

/// Writes the model file, then inserts the run. Returns `run` with its id and checksum set.
Run storeRun(Workspace& workspace, Run run, const SafetensorsFile& model, std::span<const CurvePoint> curves);
/// Throws InputError if a run other than `ignoredRunId` is called `name`.
void validateRunNameIsUnused(Workspace& workspace, const std::string& name, std::int64_t ignoredRunId = 0);
/// Stores the run's name and note.
void updateRun(Workspace& workspace, const Run& run);
/// Deletes the run, and its model file and caches unless another run shares them.
void deleteRunRecord(Workspace& workspace, const Run& run);

} // namespace goeswith
