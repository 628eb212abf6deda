#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace goeswith {

inline constexpr std::size_t maxColumnCount = 2000;

/// The cells of a table file as trimmed text, stored in one buffer. Rows may differ in length. Row index `i`
/// corresponds to row `i + 1` of the file.
class Grid {
public:
    /// A row that could not be parsed.
    struct MalformedRow {
        std::size_t index = 0;
        std::string message;
    };

    void reserve(std::size_t byteCount, std::size_t expectedRowCount, std::size_t columnCount);
    /// Appends a cell to the current row.
    void addCell(std::string_view text);
    void endRow() { rowEnds_.push_back(cellEnds_.size() - 1); }

    /// For formats that name each cell: returns the element of `cells` for the column `name`. Adds `name` to
    /// `columnNames` and grows `cells` if necessary.
    std::string& findOrAddNamedCell(std::vector<std::string>& cells, std::string_view name);
    /// Appends `cells` as a row, padded to the size of `columnNames`.
    void addNamedRow(std::vector<std::string> cells);

    std::size_t getRowCount() const { return rowEnds_.size() - 1; }
    std::size_t getRowWidth(std::size_t row) const { return rowEnds_[row + 1] - rowEnds_[row]; }
    /// Empty if `column` is past the end of the row.
    std::string_view getCell(std::size_t row, std::size_t column) const;
    std::vector<std::string> getCells(std::size_t row) const;

    /// The header, for formats that store it separately from the rows; otherwise empty.
    std::vector<std::string> columnNames;
    std::vector<MalformedRow> malformedRows;

private:
    std::string text_;
    /// Offsets into `text_`.
    std::vector<std::size_t> cellEnds_{0};
    /// Indices into `cellEnds_`.
    std::vector<std::size_t> rowEnds_{0};
};

} // namespace goeswith
