#pragma once

#include "core/report/report.h"

#include <map>

namespace goeswith {

/// Returns the files of `report` as contents by file name: each table as CSV, Markdown and LaTeX, each figure as SVG,
/// PDF and PNG, and everything in a self-contained report.html. Figures need a QGuiApplication.
std::map<std::string, std::string> encodeReport(const Report& report);

} // namespace goeswith
