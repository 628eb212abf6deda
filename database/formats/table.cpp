#include "database/formats/table.h"

#include "core/util/error.h"
#include "core/util/strings.h"

#include <algorithm>
#include <format>
#include <set>
#include <unordered_map>

namespace goeswith {
namespace {

constexpr std::size_t maxCellByteCount = 1 << 20;

std::vector<std::string> normalizeColumnNames(std::vector<std::string> names) {
    std::ranges::transform(names, names.begin(), normalizeColumnName);
    return names;
}

} // namespace

std::vector<std::size_t> Table::findCandidateColumns(const ColumnSpec& spec, const ColumnMapping& columnMapping) const {
    const auto findColumnsByName = [&](const std::vector<std::string>& names) {
        std::vector<std::size_t> found;
        for (const std::string& name : names) {
            const std::string expectedKey = normalizeColumnName(name);
            for (std::size_t column = 0; column < normalizedHeader_.size(); ++column) {
                if (normalizedHeader_[column] == expectedKey) {
                    found.push_back(column);
                }
            }
        }
        return found;
    };
    if (const auto mappedName = columnMapping.find(spec.name); mappedName != columnMapping.end()) {
        if (mappedName->second.empty()) {
            return {};
        }
        if (auto found = findColumnsByName({mappedName->second}); !found.empty()) {
            return found;
        }
    }
    const auto exactMatches = findColumnsByName({spec.name});
    return exactMatches.empty() ? findColumnsByName(spec.aliases) : exactMatches;
}

std::string findMetafieldKey(std::string_view columnName) {
    constexpr std::string_view shopifyPrefix = "(product.metafields.";
    constexpr std::string_view matrixifyPrefix = "metafield:";
    const std::string name = toLowerCase(trimWhitespace(columnName));
    std::string_view key;
    if (const std::size_t offset = name.find(shopifyPrefix); offset != std::string::npos) {
        key = std::string_view(name).substr(offset + shopifyPrefix.size());
    } else if (name.starts_with(matrixifyPrefix)) {
        key = std::string_view(name).substr(matrixifyPrefix.size());
    }
    return std::string(trimWhitespace(key.substr(0, key.find_first_of(")["))));
}

std::string normalizeColumnName(std::string_view name) {
    // Shopify translates a metafield's label but not its key.
    const std::string metafieldKey = findMetafieldKey(name);
    std::string key = metafieldKey.empty() ? toLowerCase(name) : "metafield:" + metafieldKey;
    // A byte order mark remains in the header if rows were prepended to the file.
    key.erase(0, key.starts_with("\xef\xbb\xbf") ? 3 : 0);
    std::erase_if(key, [](char character) { return character == ' ' || character == '_' || character == '-'; });
    return key;
}

std::string toAttributeName(std::string_view name) {
    std::string lower = toLowerCase(name);
    std::ranges::replace(lower, ' ', '_');
    return lower;
}

bool isTotalLabel(std::string_view cell) {
    const std::string word = toLowerCase(cell.substr(0, std::min<std::size_t>(cell.find(':'), 12)));
    return word == "total" || word == "totals" || word == "grand total" || word == "sum";
}

HeaderScorer makeHeaderScorer(const std::vector<ColumnSpec>& specs, const ColumnMapping& columnMapping) {
    std::unordered_map<std::string, int> weights;
    for (const ColumnSpec& spec : specs) {
        std::vector<std::string> names = spec.aliases;
        names.insert(names.end(),
                     {spec.name, columnMapping.contains(spec.name) ? columnMapping.at(spec.name) : spec.name});
        for (const std::string& key : normalizeColumnNames(names)) {
            if (!key.empty()) {
                weights[key] = std::max(weights[key], spec.isRequired ? 10 : 1);
            }
        }
    }
    return [weights = std::move(weights)](const std::vector<std::string>& cells) {
        std::set<std::string> matchedKeys;
        int total = 0;
        for (const std::string& cell : cells) {
            const auto found = cell.size() > 200 ? weights.end() : weights.find(normalizeColumnName(cell));
            total += found != weights.end() && matchedKeys.insert(found->first).second ? found->second : 0;
        }
        return total;
    };
}

Table::Table(Path file, const std::vector<ColumnSpec>& specs, const ColumnMapping& columnMapping)
    : Table(std::move(file), makeHeaderScorer(specs, columnMapping)) {
    bindColumns(specs, columnMapping);
}

Table::Table(Path file, const HeaderScorer& scoreHeader) : file_(std::move(file)) {
    try {
        grid_ = readGrid(file_, scoreHeader);
        header_ = grid_.columnNames;
        int bestScore = -1;
        for (std::size_t row = 0; grid_.columnNames.empty() && row < std::min(getRowCount(), headerSearchRowCount);
             ++row) {
            if (const int rowScore = scoreHeader(grid_.getCells(row));
                rowScore > bestScore && (rowScore > 0 || isDataRow(row))) {
                bestScore = rowScore;
                header_ = grid_.getCells(row);
                firstDataRow_ = row + 1;
            }
        }
        if (header_.empty()) {
            throw InputError(grid_.malformedRows.empty() ? "The file is empty."
                                                         : std::format("Row {}: {}", grid_.malformedRows[0].index + 1,
                                                                       grid_.malformedRows[0].message));
        }
        normalizedHeader_ = normalizeColumnNames(header_);
    } catch (const InputError& error) {
        throw InputError(std::format("{}: {}", file_.string(), error.what()));
    }
}

void Table::bindColumns(const std::vector<ColumnSpec>& specs, const ColumnMapping& columnMapping) {
    try {
        resolveColumns(specs, columnMapping);
    } catch (const InputError& error) {
        throw InputError(std::format("{}: {}", file_.string(), error.what()));
    }
}

void Table::resolveColumns(const std::vector<ColumnSpec>& specs, const ColumnMapping& columnMapping) {
    if (header_.size() > maxColumnCount) {
        throw InputError(std::format("The table has over {} columns.", maxColumnCount));
    }
    const std::string headerLocation =
        firstDataRow_ > 0 ? std::format("The header in row {}", firstDataRow_) : "The table";
    std::set<std::string> seenNames;
    for (std::size_t column = 0; column < normalizedHeader_.size(); ++column) {
        if (!normalizedHeader_[column].empty() && !seenNames.insert(normalizedHeader_[column]).second) {
            throw InputError(
                std::format("{} has the column \"{}\" twice.", headerLocation, truncateText(header_[column])));
        }
    }
    for (const ColumnSpec& spec : specs) {
        const auto found = findCandidateColumns(spec, columnMapping);
        const auto mappedName = columnMapping.find(spec.name);
        if (found.size() == 1) {
            columns_[spec.name] = found[0];
        } else if (found.size() > 1) {
            throw InputError(std::format("{0} has both \"{1}\" and \"{2}\". Select one with --column {3}=THEIRS.",
                                         headerLocation, header_[found[0]], header_[found[1]], spec.name));
        } else if (spec.isRequired || (mappedName != columnMapping.end() && !mappedName->second.empty())) {
            throw InputError(
                std::format("{} has no column \"{}\". Its columns are: {}. Map one with --column {}=THEIRS.",
                            headerLocation, mappedName != columnMapping.end() ? mappedName->second : spec.name,
                            truncateText(joinStrings(header_, ", "), 300), spec.name));
        }
    }
}

Table::Column Table::findColumn(std::string_view canonicalName) const {
    const auto found = columns_.find(canonicalName);
    return found == columns_.end() ? Column() : found->second;
}

std::vector<Table::UnboundColumn> Table::getUnboundColumns() const {
    std::vector<Table::UnboundColumn> unboundColumns;
    for (std::size_t column = 0; column < header_.size(); ++column) {
        if (!header_[column].empty() &&
            std::ranges::none_of(columns_, [&](const auto& binding) { return binding.second == column; })) {
            unboundColumns.push_back({.index = column, .attributeName = toAttributeName(header_[column])});
        }
    }
    return unboundColumns;
}

std::string_view Table::getFirstField(std::size_t row, std::initializer_list<std::string_view> canonicalNames) const {
    for (const std::string_view name : canonicalNames) {
        if (const std::string_view field = getField(row, name); !field.empty()) {
            return field;
        }
    }
    return "";
}

std::vector<std::vector<std::string>> Table::getFirstRows(std::size_t count) const {
    std::vector<std::vector<std::string>> rows;
    for (std::size_t row = firstDataRow_; row < getRowCount() && rows.size() < count; ++row) {
        if (isDataRow(row)) {
            rows.emplace_back(getCells(row)).resize(header_.size());
        }
    }
    return rows;
}

bool Table::isDataRow(std::size_t row) const {
    bool hasContent = false;
    bool repeatsHeader = firstDataRow_ > 0;
    for (std::size_t column = 0; column < grid_.getRowWidth(row) && (!hasContent || repeatsHeader); ++column) {
        hasContent = hasContent || !grid_.getCell(row, column).empty();
        repeatsHeader = repeatsHeader && column < header_.size() && grid_.getCell(row, column) == header_[column];
    }
    return hasContent && !repeatsHeader;
}

void Table::validateRowShape(std::size_t row) const {
    const std::size_t width = grid_.getRowWidth(row);
    bool hasExtraCells = false;
    for (std::size_t column = 0; column < width; ++column) {
        if (grid_.getCell(row, column).size() > maxCellByteCount) {
            throw RowError("A cell is over the limit of 1 MB.");
        }
        hasExtraCells = hasExtraCells || (column >= header_.size() && !grid_.getCell(row, column).empty());
    }
    // Exporters may omit trailing empty cells, but a row with a single cell is a comment or a total.
    if (hasExtraCells || (width == 1 && header_.size() > 2 && firstDataRow_ > 0)) {
        throw RowError(std::format("The header has {} cells and this row has {}.", header_.size(), width));
    }
}

void Table::forEachRow(std::vector<RejectedRow>& rejections, const std::function<void(std::size_t)>& consume) const {
    const std::size_t firstRejectionIndex = rejections.size();
    for (const auto& [row, cause] : grid_.malformedRows) {
        rejections.push_back({.file = file_.string(), .row = row + 1, .cause = cause});
    }
    bool hasAcceptedRow = false;
    for (std::size_t row = firstDataRow_; row < getRowCount(); ++row) {
        if (isDataRow(row)) {
            tryRow(row, rejections, [&] {
                validateRowShape(row);
                consume(row);
                hasAcceptedRow = true;
            });
        }
    }
    if (!hasAcceptedRow) {
        throwNoUsableRows(file_, std::span(rejections).subspan(firstRejectionIndex));
    }
}

void throwNoUsableRows(const Path& file, std::span<const RejectedRow> rejections) {
    throw InputError(file.string() + ": No row can be used." +
                     (rejections.empty()
                          ? " The table has no rows."
                          : std::format(" Row {}: {}", rejections.front().row, rejections.front().cause)));
}

} // namespace goeswith
