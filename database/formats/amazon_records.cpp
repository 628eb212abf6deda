#include "database/formats/amazon_records.h"

#include "core/util/error.h"
#include "core/util/strings.h"
#include "database/formats/arrow_module.h"
#include "database/formats/table_reader.h"

#include <simdjson.h>

#include <format>

namespace goeswith {
namespace {

using JsonField = simdjson::simdjson_result<simdjson::dom::element>;

constexpr std::size_t maxJsonLineByteCount = 64 << 20;

/// Converts a line of the 2014 release, a Python literal with either kind of quote and Python's escapes, to JSON.
std::string convertPythonLiteralToJson(std::string_view line) {
    std::string json;
    char quote = 0;
    for (std::size_t offset = 0; offset < line.size(); ++offset) {
        const char character = line[offset];
        if (quote == 0 ? character == '\'' || character == '"' : character == quote) {
            quote = quote == 0 ? character : '\0';
            json += '"';
        } else if (quote != 0 && character == '\\' && offset + 1 < line.size()) {
            const char escaped = line[++offset];
            if (escaped == '\'') {
                json += escaped;
            } else if (escaped == 'x') {
                json += "\\u00";
            } else {
                json += {'\\', escaped};
            }
        } else if (character == '"') {
            json += "\\\"";
        } else {
            json += character;
        }
    }
    return json;
}

std::string getString(const JsonField& field) {
    std::string_view text;
    return field.get(text) == simdjson::SUCCESS ? std::string(trimWhitespace(text)) : "";
}

std::vector<std::string> getStrings(const JsonField& field) {
    std::vector<std::string> texts;
    if (simdjson::dom::array list; field.get(list) == simdjson::SUCCESS) {
        for (simdjson::dom::element entry : list) {
            if (std::string_view text; entry.get(text) == simdjson::SUCCESS) {
                texts.emplace_back(trimWhitespace(text));
            }
        }
    }
    return texts;
}

/// Parses a number, a string such as "$1,250.00", or a range, which yields its midpoint. Returns nullopt otherwise.
std::optional<double> parsePrice(const JsonField& field) {
    if (double number = 0; field.get(number) == simdjson::SUCCESS) {
        return number >= 0 ? std::optional(number) : std::nullopt;
    }
    std::string text = getString(field);
    std::erase_if(text, [](char character) { return character == '$' || character == ',' || character == ' '; });
    const std::size_t dash = text.find('-');
    const auto low = parseNumber(text.substr(0, dash));
    const auto high = dash == std::string::npos ? low : parseNumber(text.substr(dash + 1));
    return low && high ? std::optional((*low + *high) / 2) : std::nullopt;
}

std::string getFirstString(std::initializer_list<JsonField> fields) {
    for (const JsonField& field : fields) {
        if (std::string text = getString(field); !text.empty()) {
            return text;
        }
    }
    return {};
}

std::string parseCategory(const JsonField& line) {
    // In the 2014 release an item has a list of paths. Its category is their concatenation.
    std::vector<std::string> paths;
    while (line["categories"].at(paths.size()).is_array()) {
        paths.push_back(joinStrings(getStrings(line["categories"].at(paths.size())), " > "));
    }
    return paths.empty()
               ? joinStrings(getStrings(line["category"].error() ? line["categories"] : line["category"]), " > ")
               : joinStrings(paths, " | ");
}

AmazonRecord parseRecord(const JsonField& line) {
    AmazonRecord record;
    record.item.id = getFirstString({line["asin"], line["parent_asin"]});
    record.item.title = getString(line["title"]);
    record.item.category = parseCategory(line);
    record.item.price = parsePrice(line["price"]);
    record.item.image = getFirstString({line["imageURLHighRes"].at(0), line["images"].at(0)["large"], line["imUrl"],
                                        line["imageURL"].at(0), line["image"].at(0)});
    if (!isUrl(record.item.image)) {
        record.item.image.clear();
    }
    record.brand = getFirstString({line["brand"], line["store"]});
    record.alsoBought = getStrings(line["related"].error() ? line["also_buy"] : line["related"]["also_bought"]);
    record.boughtTogether =
        line["related"].error() ? record.alsoBought : getStrings(line["related"]["bought_together"]);
    return record;
}

void forEachLine(const Path& file, const std::function<void(std::string_view, std::size_t row)>& consume) {
    std::string pending;
    std::size_t row = 0;
    getArrowModule().readBlocks(file, 1 << 20, [&](std::string_view block) {
        pending += block;
        std::size_t start = 0;
        for (std::size_t end = pending.find('\n', pending.size() - block.size()); end != std::string::npos;
             end = pending.find('\n', start)) {
            consume(std::string_view(pending).substr(start, end - start), ++row);
            start = end + 1;
        }
        if (pending.erase(0, start).size() > maxJsonLineByteCount) {
            throw InputError(std::format("Row {} is over the limit of 64 MB.", row + 1));
        }
        return true;
    });
    consume(pending, row + 1);
}

} // namespace

bool isAmazonMetadata(const Path& file) {
    try {
        std::string firstBlock;
        getArrowModule().readBlocks(file, 1 << 22, [&](std::string_view block) {
            firstBlock = block;
            return false;
        });
        const std::string_view text = stripByteOrderMark(firstBlock);
        const std::string_view line = text.substr(0, text.find('\n'));
        const auto hasKey = [&](const char* key) { return line.contains(key); };
        return line.starts_with('{') &&
               (hasKey("'asin':") || hasKey("\"parent_asin\":") || (hasKey("\"asin\":") && !hasKey("\"id\":")));
    } catch (const InputError&) {
        return false;
    }
}

void forEachAmazonRecord(const Path& file, std::vector<RejectedRow>& rejections,
                         const std::function<void(AmazonRecord&)>& consume) {
    simdjson::dom::parser parser;
    try {
        forEachLine(file, [&](std::string_view rawLine, std::size_t row) {
            const std::string_view line = stripByteOrderMark(rawLine);
            if (line.empty()) {
                return;
            }
            const std::string json = line.starts_with("{'") ? convertPythonLiteralToJson(line) : std::string(line);
            const JsonField parsed = parser.parse(json);
            AmazonRecord record = parseRecord(parsed);
            if (record.item.id.empty()) {
                rejections.push_back(
                    {.file = file.string(),
                     .row = row,
                     .cause = parsed.error() ? "The line is not a valid record." : "The record has no asin."});
            } else {
                consume(record);
            }
        });
    } catch (const InputError& error) {
        throw InputError(std::format("{}: {}", file.string(), error.what()));
    }
}

} // namespace goeswith
