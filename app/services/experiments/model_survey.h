#pragma once

#include "app/workspace/workspace_context.h"
#include "core/report/report_table.h"

namespace goeswith {

/// Scores the models in `modelNames`, training missing runs. If it is empty, scores the default model, the popularity
/// baseline and every model outside the complements family. Models that the data cannot train are skipped. Returns up
/// to two tables, one for customers and one for held-out items, and throws InputError if there is neither.
std::vector<ReportTable> surveyModels(const WorkspaceContext& context, const std::vector<std::string>& modelNames,
                                      const ProgressCallbacks& callbacks);

} // namespace goeswith
