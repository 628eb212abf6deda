#pragma once

#include "database/import/import_context.h"

namespace goeswith {

/// A table whose columns are bound to those of `format`.
struct DetectedTable {
    const ImportFormat* format = nullptr;
    std::unique_ptr<Table> table;
};

/// Reads `source` and selects its format. The first of these that applies wins:
/// 1. the format that the user chose;
/// 2. the format that the user last chose for the same header;
/// 3. a platform format whose signature matches;
/// 4. `defaultFormat`, the name of the option that gave the file, unless it is empty;
/// 5. a built-in format whose signature matches.
/// A column mapping that the user chose is saved in the workspace. Throws InputError if no format applies.
DetectedTable detectTableFormat(ImportContext& import, const TableSource& source, const std::string& defaultFormat);

/// `previewFile` for a table.
TablePreview previewTable(Workspace* workspace, const Path& file, const ImportRegistry& registry);

} // namespace goeswith
