#include "app/cli/list_printer.h"

#include "core/report/report_table.h"

#include <array>
#include <charconv>
#include <cmath>
#include <iostream>

namespace goeswith {
namespace {

/// Returns `text`, quoted if necessary, with a trailing comma.
std::string formatCell(const std::string& text) {
    std::string cell = formatCsvLine({text});
    cell.back() = ',';
    return cell;
}

/// The digits of "000" to "999".
constexpr auto digitTriples = [] {
    std::array<std::array<char, 3>, 1000> triples{};
    for (int number = 0; number < 1000; ++number) {
        triples[number] = {static_cast<char>('0' + number / 100), static_cast<char>('0' + number / 10 % 10),
                           static_cast<char>('0' + number % 10)};
    }
    return triples;
}();

/// Writes `score` with six decimals at `cursor`, in at most 21 characters, and returns the end. Its magnitude is
/// clamped to 1e12. Formatting a scaled integer takes a third of the time of formatting the float.
char* writeScore(char* cursor, float score) {
    constexpr std::int64_t scale = 1'000'000;
    const std::int64_t scaledScore = std::llrint(std::min(std::abs(static_cast<double>(score)), 1e12) * scale);
    const std::int64_t decimals = scaledScore % scale;
    *cursor = '-';
    cursor += score < 0 ? 1 : 0;
    cursor = std::to_chars(cursor, cursor + 13, scaledScore / scale).ptr;
    *cursor++ = '.';
    cursor = std::ranges::copy(digitTriples[decimals / 1000], cursor).out;
    return std::ranges::copy(digitTriples[decimals % 1000], cursor).out;
}

} // namespace

ListPrinter::ListPrinter(const Catalog& catalog) : catalog_(catalog), idCells_(catalog.size()), categoryCells_{","} {
    for (CategoryIndex category = 0; category < catalog.getCategoryCount(); ++category) {
        categoryCells_.push_back(formatCell(catalog.getCategoryName(category)));
    }
    std::cout << "seed_id,category,rank,item_id,score\n";
}

const std::string& ListPrinter::getIdCell(ItemIndex item) const {
    if (idCells_[item].empty()) {
        idCells_[item] = formatCell(catalog_[item].id);
    }
    return idCells_[item];
}

void ListPrinter::appendRows(std::string_view seedCell, const ScoredItems& list, std::string& buffer) const {
    // An upper bound for the rank, the score and their separators.
    constexpr std::size_t maxNumberBytes = 40;
    for (int rank = 0; const auto [item, score] : list) {
        const std::string& categoryCell = categoryCells_[catalog_.getCategory(item) + 1];
        const std::string& idCell = getIdCell(item);
        const std::size_t rowOffset = buffer.size();
        buffer.resize(rowOffset + seedCell.size() + categoryCell.size() + idCell.size() + maxNumberBytes);
        char* cursor = std::ranges::copy(seedCell, &buffer[rowOffset]).out;
        cursor = std::ranges::copy(categoryCell, cursor).out;
        cursor = std::to_chars(cursor, cursor + 10, ++rank).ptr;
        *cursor++ = ',';
        cursor = std::ranges::copy(idCell, cursor).out;
        if (!std::isnan(score)) {
            cursor = writeScore(cursor, score);
        }
        *cursor++ = '\n';
        buffer.resize(cursor - buffer.data());
    }
}

void ListPrinter::printList(const std::string& seedId, const ScoredItems& list) const {
    std::string buffer;
    appendRows(formatCell(seedId), list, buffer);
    std::cout << buffer;
}

void ListPrinter::printLists(std::span<const CategoryQuery> queries, std::span<const ScoredItems> lists) const {
    constexpr std::size_t bytesPerWrite = 1 << 18;
    std::string buffer;
    for (std::size_t index = 0; index < queries.size(); ++index) {
        appendRows(getIdCell(queries[index].seedItem), lists[index], buffer);
        if (buffer.size() > bytesPerWrite || index + 1 == queries.size()) {
            std::cout << buffer;
            buffer.clear();
        }
    }
}

} // namespace goeswith
