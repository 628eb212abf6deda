#pragma once

#include "core/ranking/ranker.h"

namespace goeswith {

/// Prints the CSV table of `recommend` on stdout. It is optimized for millions of rows, and is not thread-safe.
class ListPrinter {
public:
    /// Prints the header.
    explicit ListPrinter(const Catalog& catalog);

    /// `seedId` is the text of the first column.
    void printList(const std::string& seedId, const ScoredItems& list) const;
    /// `lists[i]` is the result of `queries[i]`.
    void printLists(std::span<const CategoryQuery> queries, std::span<const ScoredItems> lists) const;

private:
    const std::string& getIdCell(ItemIndex item) const;
    void appendRows(std::string_view seedCell, const ScoredItems& list, std::string& buffer) const;

    const Catalog& catalog_;
    /// CSV cells with their trailing comma, by item index. A cell is empty until it is first printed.
    mutable std::vector<std::string> idCells_;
    /// CSV cells with their trailing comma, by category index + 1; the first is for `noCategory`.
    std::vector<std::string> categoryCells_;
};

} // namespace goeswith
