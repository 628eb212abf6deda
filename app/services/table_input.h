#pragma once

#include "core/util/path.h"

#include <functional>
#include <string>

namespace goeswith {

/// Reads the table in `file`, and calls `handleRow` with each row's cells in `firstColumn` and `secondColumn`.
/// If a row is malformed or `handleRow` throws InputError, throws InputError with the number of the first such row.
void readColumnPairs(const Path& file, const std::string& firstColumn, const std::string& secondColumn,
                     const std::function<void(std::string_view, std::string_view)>& handleRow);

} // namespace goeswith
