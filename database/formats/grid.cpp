#include "database/formats/grid.h"

#include "core/util/error.h"
#include "core/util/strings.h"

#include <algorithm>
#include <format>

namespace goeswith {

void Grid::reserve(std::size_t byteCount, std::size_t expectedRowCount, std::size_t columnCount) {
    text_.reserve(byteCount);
    rowEnds_.reserve(expectedRowCount + 1);
    cellEnds_.reserve(expectedRowCount * columnCount + 1);
}

void Grid::addCell(std::string_view text) {
    text_ += trimWhitespace(text);
    cellEnds_.push_back(text_.size());
}

std::string& Grid::findOrAddNamedCell(std::vector<std::string>& cells, std::string_view name) {
    const std::size_t column = std::ranges::find(columnNames, name) - columnNames.begin();
    if (column == maxColumnCount) {
        throw InputError(std::format("The table has over {} columns.", maxColumnCount));
    }
    if (column == columnNames.size()) {
        columnNames.emplace_back(name);
    }
    cells.resize(std::max(cells.size(), column + 1));
    return cells[column];
}

void Grid::addNamedRow(std::vector<std::string> cells) {
    cells.resize(columnNames.size());
    for (const std::string& cell : cells) {
        addCell(cell);
    }
    endRow();
}

std::string_view Grid::getCell(std::size_t row, std::size_t column) const {
    if (column >= getRowWidth(row)) {
        return {};
    }
    const std::size_t index = rowEnds_[row] + column;
    return std::string_view(text_).substr(cellEnds_[index], cellEnds_[index + 1] - cellEnds_[index]);
}

std::vector<std::string> Grid::getCells(std::size_t row) const {
    std::vector<std::string> cells;
    cells.reserve(getRowWidth(row));
    for (std::size_t column = 0; column < getRowWidth(row); ++column) {
        cells.emplace_back(getCell(row, column));
    }
    return cells;
}

} // namespace goeswith
