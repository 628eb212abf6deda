#pragma once

#include "database/formats/table.h"

namespace goeswith {

/// Parses a column of dates and times in common formats. The order of day and month in an ambiguous date such as
/// 03/04/2020 is inferred from the column's other cells.
class TimeColumn {
public:
    TimeColumn(const Table& table, const std::string& name) : table_(table), column_(table.findColumn(name)) {}

    /// Returns Unix time in seconds, or 0 for a placeholder. Throws RowError for an invalid cell, and InputError if the
    /// order of day and month cannot be inferred.
    std::int64_t getValue(std::size_t row);

private:
    std::optional<std::int64_t> parseTime(std::string_view cell);
    bool isDayFirst(std::string_view cell);

    const Table& table_;
    Table::Column column_;
    std::optional<bool> isDayFirst_;
    /// Caches the last result, because consecutive lines of an order have the same time.
    std::string_view lastCell_;
    std::int64_t lastTime_ = 0;
};

} // namespace goeswith
