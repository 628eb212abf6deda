

#include "core/util/error.h"
#include "database/formats/arrow_module.h"
#include "database/formats/table_reader.h"

#include <algorithm>
#include <format>

namespace goeswith {
namespace {

/// Throws InputError for an unclosed quote. Arrow would silently read all following rows as part of that cell.
void validateQuotes(std::string_view text, char separator) {
    const std::string delimiters{separator, '\n', '\r'};
    for (std::size_t openOffset = text.find('"'); openOffset != std::string_view::npos;
         openOffset = text.find('"', openOffset + 1)) {
        if (openOffset > 0 && !delimiters.contains(text[openOffset - 1])) {
            continue;
        }
        std::size_t closeOffset = text.find('"', openOffset + 1);
        while (closeOffset != std::string_view::npos && text.substr(closeOffset).starts_with("\"\"")) {
            closeOffset = text.find('"', closeOffset + 2);
        }
        const std::size_t nextOffset =
            closeOffset == std::string_view::npos ? closeOffset : text.find_first_not_of(' ', closeOffset + 1);
        const bool endsCell = nextOffset == std::string_view::npos || delimiters.contains(text[nextOffset]);
        if (closeOffset == std::string_view::npos ||
            (!endsCell && text.substr(openOffset, closeOffset - openOffset).contains('\n'))) {
            throw InputError(std::format("Row {} opens a quote that is not closed.",
                                         std::ranges::count(text.substr(0, openOffset), '\n') + 1));
        }
        openOffset = closeOffset;
    }
}

void validateLineLengths(std::string_view text) {
    constexpr std::size_t maxLineByteCount = 16 << 20;
    for (std::size_t start = 0; start + maxLineByteCount < text.size();) {
        const std::size_t end = text.substr(start, maxLineByteCount).find_last_of("\r\n");
        if (end == std::string_view::npos) {
            throw InputError(
                std::format("Row {} is over the limit of 16 MB.", std::ranges::count(text.substr(0, start), '\n') + 1));
        }
        start += end + 1;
    }
}

struct CsvLayout {
    char separator = ',';
    int headerScore = -1;
    std::size_t columnCount = 1;
};

/// Selects the separator that yields the best-scoring header. A tie goes to the one that yields the widest first row.
CsvLayout detectCsvLayout(std::string_view text, const HeaderScorer& scoreHeader) {
    CsvLayout best;
    for (const char separator : {',', '\t', ';', '|'}) {
        Grid firstRows;
        std::string_view remainingText = text.substr(0, 1 << 18);
        for (std::size_t row = 0; row < headerSearchRowCount && !remainingText.empty(); ++row) {
            getArrowModule().parseCsvRow(remainingText, separator, firstRows);
            const int headerScore = scoreHeader(firstRows.getCells(row));
            if (headerScore > best.headerScore ||
                (headerScore == best.headerScore && row == 0 && firstRows.getRowWidth(row) > best.columnCount)) {
                best = {.separator = separator, .headerScore = headerScore, .columnCount = firstRows.getRowWidth(row)};
            }
        }
    }
    return best;
}

} // namespace

Grid readCsv(std::string_view text, const HeaderScorer& scoreHeader) {
    const CsvLayout layout = detectCsvLayout(text, scoreHeader);
    if (layout.columnCount > maxColumnCount) {
        throw InputError(std::format("The table has over {} columns.", maxColumnCount));
    }
    validateLineLengths(text);
    validateQuotes(text, layout.separator);
    return getArrowModule().parseCsv(text, layout.separator, layout.columnCount);
}

} // namespace goeswith
