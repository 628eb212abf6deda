#include "database/formats/arrow/arrow_module_impl.h"
#include "database/formats/arrow/arrow_result.h"

#include <arrow/csv/options.h>
#include <arrow/csv/parser.h>

#include <algorithm>
#include <map>

namespace goeswith {
namespace {

constexpr int csvBlockRowCount = 8192;

arrow::csv::ParseOptions makeParseOptions(char separator) {
    auto options = arrow::csv::ParseOptions::Defaults();
    options.delimiter = separator;
    options.newlines_in_values = true;
    options.ignore_empty_lines = false;
    return options;
}

/// Parses up to the maximum row count of `parser`, and removes the parsed rows from `text`.
void parseBlock(std::string_view& text, arrow::csv::BlockParser& parser) {
    std::uint32_t parsedByteCount = 0;
    if (const auto status = parser.ParseFinal(text, &parsedByteCount); !status.ok()) {
        throw InputError(status.message());
    }
    text.remove_prefix(parsedByteCount == 0 ? text.size() : parsedByteCount);
}

std::vector<std::string_view> getColumnCells(const arrow::csv::BlockParser& parser, int column) {
    std::vector<std::string_view> cells;
    cells.reserve(parser.num_rows());
    std::ignore = parser.VisitColumn(column, [&](const std::uint8_t* bytes, std::uint32_t size, bool) {
        cells.emplace_back(reinterpret_cast<const char*>(bytes), size);
        return arrow::Status::OK();
    });
    return cells;
}

} // namespace

void ArrowModuleImpl::parseCsvRow(std::string_view& text, char separator, Grid& grid) const {
    arrow::csv::BlockParser parser(makeParseOptions(separator), /*num_cols=*/-1, /*first_row=*/1, /*max_num_rows=*/1);
    parseBlock(text, parser);
    std::ignore = parser.VisitLastRow([&](const std::uint8_t* bytes, std::uint32_t size, bool) {
        grid.addCell({reinterpret_cast<const char*>(bytes), size});
        return arrow::Status::OK();
    });
    grid.endRow();
}

Grid ArrowModuleImpl::parseCsv(std::string_view text, char separator, std::size_t columnCount) const {
    // Arrow skips rows whose length is not `columnCount`. They are parsed one at a time and inserted at their index.
    std::map<std::size_t, std::string> raggedRowByIndex;
    auto options = makeParseOptions(separator);
    options.invalid_row_handler = [&](const arrow::csv::InvalidRow& row) {
        raggedRowByIndex.emplace(row.number - 1, row.text);
        return arrow::csv::InvalidRowResult::Skip;
    };
    Grid grid;
    // A row of `columnCount` cells has at least `columnCount` bytes.
    const std::size_t expectedRowCount =
        std::min<std::size_t>(std::ranges::count(text, '\n'), text.size() / columnCount) + 1;
    grid.reserve(text.size(), expectedRowCount, columnCount);
    const auto appendRaggedRows = [&] {
        while (const auto row = raggedRowByIndex.extract(grid.getRowCount())) {
            std::string_view rowText = row.mapped();
            parseCsvRow(rowText, separator, grid);
        }
    };
    while (!text.empty()) {
        arrow::csv::BlockParser parser(options, static_cast<int>(columnCount),
                                       static_cast<std::int64_t>(grid.getRowCount()) + 1, csvBlockRowCount);
        parseBlock(text, parser);
        std::vector<std::vector<std::string_view>> columns;
        columns.reserve(columnCount);
        for (int column = 0; column < parser.num_cols(); ++column) {
            columns.push_back(getColumnCells(parser, column));
        }
        for (int row = 0; row < parser.num_rows(); ++row) {
            appendRaggedRows();
            for (const auto& column : columns) {
                grid.addCell(column[row]);
            }
            grid.endRow();
        }
        appendRaggedRows();
    }
    return grid;
}

} // namespace goeswith
