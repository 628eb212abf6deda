#pragma once

#include "core/util/json.h"

#include <string>
#include <vector>

namespace goeswith {

/// A table of formatted cells. The `format…` functions escape all text for their output format.
struct ReportTable {
    /// The output file name, without an extension.
    std::string name;
    std::string title;
    /// The caption.
    std::string note;
    std::vector<std::string> header;
    /// Each row has `header.size()` cells.
    std::vector<std::vector<std::string>> rows;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(ReportTable, name, title, note, header, rows)

/// One CSV record with a trailing newline. Quotes cells where necessary, and does not escape formulas.
std::string formatCsvLine(const std::vector<std::string>& cells);

/// CSV for spreadsheets: a cell that would be evaluated as a formula is prefixed with an apostrophe.
std::string formatCsv(const ReportTable& table);

/// Markdown with columns padded to equal width, so that it is also readable in a terminal.
std::string formatMarkdown(const ReportTable& table);

/// A LaTeX `table` environment that requires no package.
std::string formatLatex(const ReportTable& table);

/// An HTML fragment: a heading, the table and the caption.
std::string formatHtml(const ReportTable& table);

std::string escapeHtml(std::string_view text);

} // namespace goeswith
