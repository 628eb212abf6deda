#pragma once

#include "app/workspace/loaded_model.h"
#include "core/report/report.h"

namespace goeswith {

/// Returns the directory inside the workspace for reports on the current data.
Path getReportDirectory(const WorkspaceData& data);

/// Writes the files of `encodeReport` to `getReportDirectory`.
void writeReport(const WorkspaceData& data, const Report& report);

/// Writes the files of `encodeReport` to `outputDirectory`. For `force`, see `validateOutputPath`.
void exportReport(const WorkspaceData& data, const Report& report, const Path& outputDirectory, bool force);

/// Writes the model's candidate vectors to `file` as a float32 .npy array of shape (items, dimensions), and the item id
/// of each row to a file with the extension .ids.csv. Throws InputError if the model has no vectors.
void exportVectors(const LoadedModel& model, const Path& file, bool force);

} // namespace goeswith
