#include "app/services/table_input.h"

#include "core/util/error.h"
#include "database/formats/table.h"

#include <format>

namespace goeswith {
namespace {

/// Returns a required column. The id columns also accept their names in MovieLens and similar data sets.
ColumnSpec makeRequiredColumnSpec(const std::string& name) {
    std::vector<std::string> aliases;
    if (name == "customer_id") {
        aliases = {"user_id", "uid"};
    } else if (name == "item_id") {
        aliases = {"movie_id"};
    }
    return {.name = name, .isRequired = true, .aliases = std::move(aliases)};
}

} // namespace

void readColumnPairs(const Path& file, const std::string& firstColumn, const std::string& secondColumn,
                     const std::function<void(std::string_view, std::string_view)>& handleRow) {
    const Table table(file, {makeRequiredColumnSpec(firstColumn), makeRequiredColumnSpec(secondColumn)}, {});
    const std::array columns{table.findColumn(firstColumn), table.findColumn(secondColumn)};
    std::vector<RejectedRow> rejections;
    table.forEachRow(rejections, [&](std::size_t row) {
        try {
            handleRow(table.getCell(row, columns[0]), table.getCell(row, columns[1]));
        } catch (const InputError& error) {
            throw RowError(error.what());
        }
    });
    if (!rejections.empty()) {
        throw InputError(std::format("{}: Row {}: {}", file.string(), rejections[0].row, rejections[0].cause));
    }
}

} // namespace goeswith
