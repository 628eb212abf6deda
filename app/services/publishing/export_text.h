#pragma once

#include "app/services/publishing/export_writer.h"
#include "core/report/report_table.h"

namespace goeswith {

/// Returns one sentence with the numbers of added, removed and kept links.
std::string summarizeChanges(const LinkChangeSet& changeSet);

/// Returns the cause of `changeSet.refusal` and its remedy, or an empty string if there is no refusal.
std::string describeExportRefusal(const LinkChangeSet& changeSet);

/// Returns the text of each of `changeSet.warnings`.
std::vector<std::string> describeExportWarnings(const LinkChangeSet& changeSet);

/// Returns a table with one row for each link that is added, removed or moved.
ReportTable makePreviewTable(const LinkChangeSet& changeSet, const Catalog& catalog);

/// Returns one or two sentences that name the written files.
std::string describeExport(const ExportedFiles& files);

} // namespace goeswith
