#pragma once

#include "database/formats/table.h"

namespace goeswith {

/// Whether `cell` is empty or a marker of a missing value, such as "N/A".
bool isPlaceholder(std::string_view cell);

/// Parses a column of formatted numbers, such as "$1,250.00", "1.250,00 €" and "1 250". The decimal mark of an
/// ambiguous cell such as "1,250" is inferred from the column's other cells.
class NumberColumn {
public:
    /// The decimal mark of `fallback` is used if no cell of this column determines one.
    NumberColumn(const Table& table, const std::string& name, const NumberColumn* fallback = nullptr)
        : NumberColumn(table, table.findColumn(name), name, fallback) {}
    NumberColumn(const Table& table, Table::Column column, std::string name, const NumberColumn* fallback = nullptr)
        : table_(table), name_(std::move(name)), column_(column), fallback_(fallback) {}

    /// Returns nullopt for a placeholder or a missing column. Throws RowError for any other non-numeric or ambiguous
    /// cell.
    std::optional<double> getValue(std::size_t row) const;
    /// Like `getValue`, and throws RowError for a negative value.
    std::optional<double> getNonNegativeValue(std::size_t row) const;

private:
    struct DecimalMarks {
        bool hasPoint = false;
        bool hasComma = false;
    };

    /// The decimal marks that occur in unambiguous cells. Computed on first use.
    DecimalMarks getDecimalMarks() const;

    const Table& table_;
    std::string name_;
    Table::Column column_;
    const NumberColumn* fallback_;
    mutable std::optional<DecimalMarks> decimalMarks_;
};

} // namespace goeswith
