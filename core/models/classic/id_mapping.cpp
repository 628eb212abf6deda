#include "core/models/classic/id_mapping.h"

#include "core/util/error.h"

#include <algorithm>
#include <cmath>
#include <format>

namespace goeswith {
namespace {

/// Converts `value`, read from the tensor `name`, to an index. Throws InputError unless 0 ≤ `value` < `limit`.
std::size_t checkStoredIndex(const std::string& name, float value, std::size_t limit) {
    if (std::isnan(value) || value < 0 || value >= static_cast<double>(limit)) {
        throw InputError(std::format("Tensor {} has the index or length {}; expected a value in [0, {}). Train the run "
                                     "again.",
                                     name, value, limit));
    }
    return static_cast<std::size_t>(value);
}

} // namespace

void storeIds(const Dataset& dataset, SafetensorsFile& file) {
    Json& itemIds = file.document["items"] = Json::array();
    for (const Item& item : dataset.getCatalog().getItems()) {
        itemIds.push_back(item.id);
    }
    Json& customerIds = file.document["customers"] = Json::array();
    for (CustomerIndex customer = 0; customer < dataset.getHistory().getCustomerCount(); ++customer) {
        customerIds.push_back(dataset.getHistory()[customer].id);
    }
}

void storeSparseMatrix(SafetensorsFile& file, const std::string& name, const SparseMatrix& matrix) {
    Matrix lengths(matrix.getRowCount(), 1);
    Matrix entries(matrix.getEntries().size(), 2);
    for (std::size_t row = 0; row < matrix.getRowCount(); ++row) {
        lengths.getRow(row)[0] = static_cast<float>(matrix[row].size());
    }
    for (float* output = entries.data(); const auto [column, value] : matrix.getEntries()) {
        *output++ = static_cast<float>(column);
        *output++ = value;
    }
    file.setMatrix(name + ".lengths", lengths);
    file.setMatrix(name, entries);
}

IdMapping::IdMapping(const SafetensorsFile& file, const Dataset& dataset) : file_(file) {
    for (const Json& id : file.document.at("items")) {
        items_.currentIndices.push_back(dataset.getCatalog().findItem(id.get_ref<const std::string&>()).value_or(-1));
    }
    for (const Json& id : file.document.at("customers")) {
        customers_.currentIndices.push_back(
            dataset.getHistory().findCustomer(id.get_ref<const std::string&>()).value_or(-1));
    }
    items_.currentCount = dataset.getCatalog().size();
    customers_.currentCount = dataset.getHistory().getCustomerCount();
}

Matrix IdMapping::loadMatrix(const std::string& name, Axis rowAxis) const {
    const Matrix stored = file_.getMatrix(name);
    const auto& [currentIndices, currentCount] = getIndexMap(rowAxis);
    if (stored.getRowCount() != currentIndices.size()) {
        throw InputError(std::format("Tensor {} has {} rows; expected {}. Train the run again.", name,
                                     stored.getRowCount(), currentIndices.size()));
    }
    Matrix remapped(currentCount, stored.getColumnCount());
    for (std::size_t row = 0; row < currentIndices.size(); ++row) {
        if (currentIndices[row] >= 0) {
            std::ranges::copy(stored.getRow(row), remapped.getRow(currentIndices[row]).begin());
        }
    }
    return remapped;
}

SparseMatrix IdMapping::loadSparseMatrix(const std::string& name, std::optional<Axis> rowAxis) const {
    const std::span<const float> lengths = file_.getTensorValues(name + ".lengths");
    std::span<const float> remaining = file_.getTensorValues(name);
    const auto translateIndex = [&](const IndexMap& indexMap, float storedIndex) {
        return indexMap.currentIndices[checkStoredIndex(name, storedIndex, indexMap.currentIndices.size())];
    };
    // Renaming items or hashing customer ids changes the order of rows and columns.
    std::vector<std::span<const float>> storedRows(rowAxis ? getIndexMap(*rowAxis).currentCount : lengths.size());
    for (std::size_t row = 0; row < lengths.size(); ++row) {
        const std::size_t valueCount = 2 * checkStoredIndex(name, lengths[row], remaining.size() / 2 + 1);
        const int currentRow =
            rowAxis ? translateIndex(getIndexMap(*rowAxis), static_cast<float>(row)) : static_cast<int>(row);
        if (currentRow >= 0) {
            storedRows[currentRow] = remaining.first(valueCount);
        }
        remaining = remaining.subspan(valueCount);
    }
    SparseMatrix remapped;
    std::vector<SparseEntry> entries;
    for (const std::span<const float> stored : storedRows) {
        entries.clear();
        bool wasSorted = true;
        for (std::size_t offset = 0; offset < stored.size(); offset += 2) {
            wasSorted = wasSorted && (offset == 0 || stored[offset - 2] <= stored[offset]);
            if (const int column = translateIndex(items_, stored[offset]); column >= 0) {
                entries.push_back({.column = column, .value = stored[offset + 1]});
            }
        }
        if (wasSorted && !std::ranges::is_sorted(entries, {}, &SparseEntry::column)) {
            std::ranges::sort(entries, {}, &SparseEntry::column);
        }
        remapped.addRow(entries);
    }
    return remapped;
}

} // namespace goeswith
