#pragma once

#include "database/formats/table.h"

namespace goeswith {

class ImportContext;

/// The reason why a table is not detected as a format although it matches one of the format's signatures.
enum class TableMismatch {
    /// It has order columns, but no recognized item column.
    OrderLines,
    /// It is the output of a command that lists recommendations.
    Recommendations,
    /// It describes people and no products.
    Customers
};

/// The error message for `mismatch`.
std::string_view describeMismatch(TableMismatch mismatch);

/// A kind of input table: its columns, how to detect it, and how to import it.
struct ImportFormat {
    /// A stable identifier, which workspaces store. A built-in format has the name of its command-line option.
    std::string name;
    /// The display name, to follow "is read as".
    std::string label;
    std::vector<ColumnSpec> columns;
    /// A header matches this format if it has all the columns of any one of these lists of canonical names.
    std::vector<std::vector<std::string>> signatures;
    /// Imports a table whose `columns` are bound.
    void (*read)(ImportContext&, const Table&) = nullptr;
    /// Tables with products are imported before the tables that refer to them.
    bool hasProducts = false;
    /// Vetoes automatic detection. It does not apply if the user names the format.
    std::optional<TableMismatch> (*findMismatch)(const Table&) = [](const Table&) {
        return std::optional<TableMismatch>();
    };
    /// False for the export of a platform. Set by `makeBuiltInFormats`.
    bool isBuiltIn = false;
};

/// The properties of a platform that the import pipeline needs.
struct PlatformTraits {
    std::string name;
    /// The text that precedes the target's id or SKU in a link.
    std::string linkPrefix;
    /// Whether its files describe a shop that runs on another platform. A feed does not replace the primary platform.
    bool isFeed = false;
};

/// The formats and platforms that an import supports. `getImportRegistry` in platforms/ returns the complete one.
struct ImportRegistry {
    /// In the order in which detection tries them.
    std::vector<ImportFormat> formats;
    std::vector<PlatformTraits> platforms;

    /// Throws InputError if there is no format `name`.
    const ImportFormat& findFormat(std::string_view name) const;
    bool isFeed(std::string_view platform) const;
    /// Removes any platform's `linkPrefix` from `linkText`.
    std::string_view stripLinkPrefix(std::string_view linkText) const;
};

} // namespace goeswith
