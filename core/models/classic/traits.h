#pragma once

#include "core/data/history.h"
#include "core/math/sparse_matrix.h"

namespace goeswith {

/// The traits of one item or customer. A trait is a binary feature named "attribute: value", such as "colour: blue" or
/// "price: 16 to 32". Model files store these names, so changing their spelling invalidates trained runs.
using Traits = std::vector<std::string>;

/// The item's category path, price bin, attribute values and title words, sorted and unique.
Traits extractTraits(const Item& item);
/// The customer's attribute values, then the item count, mean price and most frequent category of their interactions
/// up to `lastSplit`.
Traits extractTraits(const Catalog& catalog, const InteractionHistory& history, CustomerIndex customer,
                     DataSplit lastSplit);

/// `extractTraits` for each item of `catalog`.
std::vector<Traits> extractItemTraits(const Catalog& catalog);
/// `extractTraits` for each customer of `history`.
std::vector<Traits> extractCustomerTraits(const Catalog& catalog, const InteractionHistory& history,
                                          DataSplit lastSplit);

/// A multi-hot encoding of the traits of items or customers.
struct TraitTable {
    /// Encodes the `maxTraitCount` most frequent traits that occur at least twice and are not confidential.
    TraitTable(const std::vector<Traits>& traitsByRow, std::size_t maxTraitCount);
    /// Encodes the traits in `sortedNames`, and ignores all others.
    TraitTable(const std::vector<Traits>& traitsByRow, std::vector<std::string> sortedNames);

    /// The trait of each column, sorted.
    std::vector<std::string> names;
    /// One row for each element of `traitsByRow`, sorted by column. Every value is 1.
    SparseMatrix rows;
};

} // namespace goeswith
