#include "database/import/format_detection.h"

#include "core/util/error.h"
#include "core/util/random.h"
#include "core/util/strings.h"

#include <format>
#include <ranges>

namespace goeswith {
namespace {

constexpr std::size_t previewRowCount = 8;

/// Reads `file`, and locates its header by the columns of all formats. If `expectedFormat` is not empty, only its
/// columns are scored as required.
std::unique_ptr<Table> readTable(const Path& file, const ImportRegistry& registry, const std::string& expectedFormat,
                                 const ColumnMapping& columnMapping) {
    std::vector<ColumnSpec> specs;
    for (const ImportFormat& format : registry.formats) {
        for (ColumnSpec spec : format.columns) {
            spec.isRequired = spec.isRequired && (expectedFormat.empty() || format.name == expectedFormat);
            specs.push_back(std::move(spec));
        }
    }
    return std::make_unique<Table>(file, makeHeaderScorer(specs, columnMapping));
}

bool matchesSignature(const ImportFormat& format, const Table& table, const ColumnMapping& columnMapping) {
    const auto isPresent = [&](const std::string& name) {
        const ColumnSpec& spec = *std::ranges::find(format.columns, name, &ColumnSpec::name);
        return !table.findCandidateColumns(spec, columnMapping).empty();
    };
    return std::ranges::any_of(format.signatures,
                               [&](const auto& names) { return std::ranges::all_of(names, isPresent); });
}

/// The setting in which the user's format and column mapping for this header are saved.
std::string getMappingSettingName(const Table& table) {
    return std::format("columns {:016x}", computeStableHash(normalizeColumnName(joinStrings(table.getHeader(), "\n"))));
}

/// Steps 2 to 5 of `detectTableFormat`. The result's `format` is empty if none applies. `workspace` may be null.
TableSource inferFormat(Workspace* workspace, const Table& table, const ImportRegistry& registry,
                        const std::string& defaultFormat, const ColumnMapping& columnMapping) {
    if (const Json saved = workspace != nullptr ? workspace->getSetting(getMappingSettingName(table)) : Json();
        !saved.is_null() && (defaultFormat.empty() || saved.at("format") == defaultFormat)) {
        return saved.get<TableSource>();
    }
    for (const ImportFormat& format : registry.formats) {
        if (format.isBuiltIn && !defaultFormat.empty()) {
            continue;
        }
        const ColumnMapping formatMapping = format.isBuiltIn ? columnMapping : ColumnMapping();
        if (matchesSignature(format, table, formatMapping) && !format.findMismatch(table)) {
            return {.format = format.name, .columns = formatMapping};
        }
    }
    return {.format = defaultFormat, .columns = columnMapping};
}

[[noreturn]] void throwUnknownFormat(const Table& table, const ImportRegistry& registry,
                                     const ColumnMapping& columnMapping) {
    const std::string header = truncateText(joinStrings(table.getHeader(), ", "), 300);
    for (const ImportFormat& format : registry.formats) {
        if (const auto mismatch = format.findMismatch(table);
            mismatch && matchesSignature(format, table, columnMapping)) {
            throw InputError(std::format("{}: {} Its columns are: {}.", table.getFile().string(),
                                         describeMismatch(*mismatch), header));
        }
    }
    throw InputError(std::format("{}: The table's format is not recognized. Its columns are: {}. Specify the format "
                                 "and the columns, as in --items FILE --column id=THEIRS.",
                                 table.getFile().string(), header));
}

TablePreview::Candidate suggestColumnMapping(const ImportFormat& format, const Table& table,
                                             const ColumnMapping& columnMapping) {
    TablePreview::Candidate candidate{.format = format.name, .label = format.label};
    for (const ColumnSpec& spec : format.columns) {
        const auto columns = table.findCandidateColumns(spec, columnMapping);
        candidate.columns.emplace_back(spec.name, columns.empty() ? "" : table.getHeader()[columns.front()]);
        candidate.requiredColumnCount += spec.isRequired ? 1 : 0;
    }
    // Falls back to an unused column that contains the canonical name's first word, such as "Unit price (EUR)".
    for (auto& [canonicalName, sourceName] : candidate.columns) {
        const std::string firstWord = canonicalName.substr(0, canonicalName.find('_'));
        for (const std::string& name : table.getHeader()) {
            const bool isUnused = !std::ranges::contains(std::views::values(candidate.columns), name);
            if (sourceName.empty() && isUnused && !columnMapping.contains(canonicalName) &&
                normalizeColumnName(name).contains(firstWord)) {
                sourceName = name;
            }
        }
    }
    return candidate;
}

} // namespace

DetectedTable detectTableFormat(ImportContext& import, const TableSource& source, const std::string& defaultFormat) {
    const ImportRegistry& registry = import.registry;
    const ColumnMapping& columnMapping = source.format.empty() ? import.request.columns : source.columns;
    auto table = readTable(source.file, registry, source.format.empty() ? defaultFormat : source.format, columnMapping);
    // Mapping a column of the default format counts as choosing that format.
    const bool mapsDefaultFormat =
        !defaultFormat.empty() &&
        std::ranges::any_of(registry.findFormat(defaultFormat).columns,
                            [&](const ColumnSpec& spec) { return columnMapping.contains(spec.name); });
    const TableSource userChoice{.format = mapsDefaultFormat ? defaultFormat : source.format, .columns = columnMapping};
    const TableSource selected = userChoice.format.empty()
                                     ? inferFormat(&import.workspace, *table, registry, defaultFormat, columnMapping)
                                     : userChoice;
    if (selected.format.empty()) {
        throwUnknownFormat(*table, registry, columnMapping);
    }
    const ImportFormat& format = registry.findFormat(selected.format);
    table->bindColumns(format.columns, selected.columns);
    if (!userChoice.format.empty() && !userChoice.columns.empty()) {
        import.workspace.setSetting(getMappingSettingName(*table), userChoice);
    }
    if (!format.isBuiltIn) {
        import.addNote(std::format("{} is read as {}.", table->getFile().filename().string(), format.label));
    }
    return {.format = &format, .table = std::move(table)};
}

TablePreview previewTable(Workspace* workspace, const Path& file, const ImportRegistry& registry) {
    const auto table = readTable(file, registry, "", {});
    const TableSource inferred = inferFormat(workspace, *table, registry, "", {});
    TablePreview preview{.format = inferred.format,
                         .label = inferred.format.empty() ? "" : registry.findFormat(inferred.format).label,
                         .header = table->getHeader(),
                         .rows = table->getFirstRows(previewRowCount)};
    for (const ImportFormat& format :
         registry.formats | std::views::reverse | std::views::filter(&ImportFormat::isBuiltIn)) {
        preview.candidates.push_back(
            suggestColumnMapping(format, *table, format.name == inferred.format ? inferred.columns : ColumnMapping()));
    }
    std::ranges::stable_sort(preview.candidates, std::greater{}, [&](const TablePreview::Candidate& candidate) {
        const auto mappedCount = std::ranges::count_if(std::views::values(candidate.columns),
                                                       [](const std::string& name) { return !name.empty(); });
        return std::pair(candidate.format == inferred.format, mappedCount);
    });
    return preview;
}

} // namespace goeswith
