#pragma once

#include "core/data/import_report.h"
#include "database/formats/table_reader.h"

#include <map>
#include <optional>

namespace goeswith {

/// A column that an importer reads.
struct ColumnSpec {
    /// The canonical name, by which the importer refers to the column.
    std::string name;
    bool isRequired = false;
    /// Alternative header names, used if the table has no column called `name`.
    std::vector<std::string> aliases = {};
};

/// Maps canonical column names to header names. An empty header name means that the column is not read.
using ColumnMapping = std::map<std::string, std::string>;

/// The lower-case KEY of a column named "Label (product.metafields.KEY)" or "Metafield: KEY [type]"; otherwise empty.
std::string findMetafieldKey(std::string_view columnName);
/// The form in which column names are compared: lower case, without spaces, hyphens and underscores.
std::string normalizeColumnName(std::string_view name);
/// Converts a column name to an attribute name: lower case, with underscores for spaces.
std::string toAttributeName(std::string_view name);

/// Removes the leading apostrophe with which exporters make spreadsheet applications treat a cell as text.
inline std::string_view stripApostrophe(std::string_view cell) {
    return cell.substr(cell.starts_with('\'') ? 1 : 0);
}

/// Whether `cell`, from an id column, labels a summary row, such as "Total".
bool isTotalLabel(std::string_view cell);

/// Returns a scorer that adds 10 for each required column of `specs` in a row, and 1 for each optional one.
HeaderScorer makeHeaderScorer(const std::vector<ColumnSpec>& specs, const ColumnMapping& columnMapping);

/// Thrown for an invalid cell. It rejects the current row, and the import continues.
class RowError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A table file with its header located and its columns bound to canonical names. Row indices are zero-based and
/// include the header and any rows before it.
class Table {
public:
    /// A column index, or nullopt for a column that the table does not have.
    using Column = std::optional<std::size_t>;

    /// A column that is not bound to a canonical name.
    struct UnboundColumn {
        std::size_t index = 0;
        std::string attributeName;
    };

    /// Reads `file` and locates the header. No column is bound until `bindColumns`. Throws InputError.
    Table(Path file, const HeaderScorer& scoreHeader);
    /// Reads `file` and binds `specs`.
    Table(Path file, const std::vector<ColumnSpec>& specs, const ColumnMapping& columnMapping);

    /// Throws InputError if a required or mapped column is missing, or if a name is duplicated or ambiguous.
    void bindColumns(const std::vector<ColumnSpec>& specs, const ColumnMapping& columnMapping);
    /// The indices of the columns that match the mapped name of `spec`, or else its own name, or else an alias.
    std::vector<std::size_t> findCandidateColumns(const ColumnSpec& spec, const ColumnMapping& columnMapping) const;

    const Path& getFile() const { return file_; }
    Path getDirectory() const { return std::filesystem::absolute(file_).parent_path(); }
    const std::vector<std::string>& getHeader() const { return header_; }
    std::size_t getRowCount() const { return grid_.getRowCount(); }
    /// Up to `count` data rows, each resized to the length of the header.
    std::vector<std::vector<std::string>> getFirstRows(std::size_t count) const;

    Column findColumn(std::string_view canonicalName) const;
    bool hasColumn(std::string_view canonicalName) const { return columns_.contains(canonicalName); }
    /// Excludes columns with an empty name.
    std::vector<UnboundColumn> getUnboundColumns() const;

    /// Empty if `column` is nullopt.
    std::string_view getCell(std::size_t row, Column column) const { return column ? grid_.getCell(row, *column) : ""; }
    /// A copy of `getCell`.
    std::string getText(std::size_t row, Column column) const { return std::string(getCell(row, column)); }
    /// `getCell` by canonical name.
    std::string_view getField(std::size_t row, std::string_view canonicalName) const {
        return getCell(row, findColumn(canonicalName));
    }
    /// The first non-empty field among `canonicalNames`, or an empty string.
    std::string_view getFirstField(std::size_t row, std::initializer_list<std::string_view> canonicalNames) const;
    std::vector<std::string> getCells(std::size_t row) const { return grid_.getCells(row); }

    /// Calls `consume` for each data row. Appends to `rejections` the malformed rows and those for which `consume`
    /// throws RowError. Throws InputError if no row is accepted.
    void forEachRow(std::vector<RejectedRow>& rejections, const std::function<void(std::size_t row)>& consume) const;

    /// Calls `action`, and appends `row` to `rejections` if it throws RowError.
    template <class Action>
    void tryRow(std::size_t row, std::vector<RejectedRow>& rejections, const Action& action) const {
        try {
            action();
        } catch (const RowError& error) {
            rejections.push_back({.file = file_.string(), .row = row + 1, .cause = error.what()});
        }
    }

private:
    void resolveColumns(const std::vector<ColumnSpec>& specs, const ColumnMapping& columnMapping);
    /// False for an empty row and for a repetition of the header.
    bool isDataRow(std::size_t row) const;
    void validateRowShape(std::size_t row) const;

    Path file_;
    Grid grid_;
    std::vector<std::string> header_;
    std::vector<std::string> normalizedHeader_;
    std::size_t firstDataRow_ = 0;
    std::map<std::string, std::size_t, std::less<>> columns_;
};

/// Throws the InputError for a file without a valid row. The message quotes the first of `rejections`.
[[noreturn]] void throwNoUsableRows(const Path& file, std::span<const RejectedRow> rejections);

} // namespace goeswith
