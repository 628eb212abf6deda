#include "core/util/strings.h"
#include "database/formats/xlsx_writer.h"
#include "database/platforms/plain/plain.h"

#include <QTemporaryDir>

namespace goeswith {
namespace {

ReportTable makeLinkTable(const LinkFileInput& input) {
    ReportTable table{.header = {"seed_id", "seed_title", "rank", "complement_id", "complement_title"}};
    for (const LinkRow& row : input.rows) {
        const Item& seedItem = input.catalog[row.seedItem];
        for (int rank = 0; const Link& link : *row.links) {
            if (link.item != noItem) {
                const Item& target = input.catalog[link.item];
                table.rows.push_back({seedItem.id, seedItem.title, std::to_string(++rank), target.id, target.title});
            }
        }
    }
    return table;
}

std::vector<std::string> encodeCsv(const LinkFileInput& input) {
    return {formatCsv(makeLinkTable(input))};
}

std::vector<std::string> encodeXlsx(const LinkFileInput& input) {
    const QTemporaryDir directory;
    const Path file = directory.filePath("links.xlsx").toStdString();
    writeXlsx(file, makeLinkTable(input));
    return {readFile(file)};
}

std::vector<std::string> encodeJson(const LinkFileInput& input) {
    const ReportTable table = makeLinkTable(input);
    std::vector<std::string> lines;
    for (const auto& cells : table.rows) {
        Json link;
        for (std::size_t column = 0; column < cells.size(); ++column) {
            link[table.header[column]] =
                table.header[column] == "rank" ? Json(std::stoi(cells[column])) : Json(cells[column]);
        }
        lines.push_back(link.dump(-1, ' ', false, Json::error_handler_t::replace));
    }
    return {"[\n" + joinStrings(lines, ",\n") + "\n]\n"};
}

} // namespace

std::vector<LinkFormat> makePlainLinkFormats() {
    const auto getItemId = [](const Item& item, const Listing&) { return item.id; };
    return {
        LinkFormat{.name = "csv", .label = "CSV", .extension = ".csv", .getLinkText = getItemId, .encode = encodeCsv},
        LinkFormat{
            .name = "xlsx", .label = "Excel", .extension = ".xlsx", .getLinkText = getItemId, .encode = encodeXlsx},
        LinkFormat{
            .name = "json", .label = "JSON", .extension = ".json", .getLinkText = getItemId, .encode = encodeJson}};
}

} // namespace goeswith
