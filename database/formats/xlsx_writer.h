#pragma once

#include "core/report/report_table.h"
#include "database/formats/file_io.h"

namespace goeswith {

/// Writes `table` as a workbook with one worksheet of text cells. Throws InputError if it exceeds the xlsx row limit.
void writeXlsx(const Path& file, const ReportTable& table);

} // namespace goeswith
