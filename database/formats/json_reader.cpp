#include "core/util/error.h"
#include "core/util/strings.h"
#include "database/formats/table_reader.h"

#include <simdjson.h>

#include <ranges>

namespace goeswith {

namespace {

/// A string's content, an empty string for null, and the JSON text of any other value.
std::string convertJsonToCell(simdjson::dom::element value) {
    if (value.is_string()) {
        return std::string(value.get_string().value());
    }
    return value.is_null() ? "" : simdjson::minify(value);
}

void addJsonRow(simdjson::simdjson_result<simdjson::dom::element> element, Grid& grid) {
    std::vector<std::string> cells;
    if (simdjson::dom::object object; element.get(object) == simdjson::SUCCESS) {
        for (const auto [name, value] : object) {
            grid.findOrAddNamedCell(cells, name) = convertJsonToCell(value);
        }
    } else {
        const bool isTooDeep = element.error() == simdjson::DEPTH_ERROR;
        grid.malformedRows.push_back(
            {.index = grid.getRowCount(),
             .message = isTooDeep ? "The line is nested over 1024 levels deep." : "The line is not a JSON object."});
    }
    grid.addNamedRow(std::move(cells));
}

} // namespace

Grid readJson(std::string_view text) {
    Grid grid;
    simdjson::dom::parser parser;
    if (trimWhitespace(text).starts_with('[')) {
        simdjson::dom::array array;
        if (const auto error = parser.parse(text.data(), text.size()).get(array)) {
            throw InputError(std::string("The JSON cannot be read: ") + simdjson::error_message(error));
        }
        for (simdjson::dom::element element : array) {
            addJsonRow({simdjson::dom::element(element)}, grid);
        }
        return grid;
    }
    for (const auto range : std::views::split(text, '\n')) {
        if (const std::string_view line = trimWhitespace({range.begin(), range.end()}); line.empty()) {
            grid.endRow();
        } else {
            addJsonRow(parser.parse(line.data(), line.size()), grid);
        }
    }
    return grid;
}

} // namespace goeswith
