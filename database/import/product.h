#pragma once

#include "core/links/listing.h"

namespace goeswith {

/// A product from a platform's export, aggregated over its variants.
struct Product {
    /// Sets the price to the minimum and the stock to the sum over the variants. The stock is unknown if that of any
    /// variant is.
    void addVariant(std::optional<double> price, std::optional<double> stock);
    /// Distinct values for the same `name` are joined with "|".
    void addAttribute(std::string_view name, std::string_view value);
    /// Adds the attribute "description": the first 300 bytes of `html` without markup.
    void addDescription(std::string_view html);

    Item item;
    /// The SKUs and platform ids of the product and its variants.
    std::vector<std::string> codes;
    /// The text by which links refer to the product.
    std::string reference;
    ListingRecord record;
    /// The texts of its cross-sell links; nullopt if the file has no links column.
    std::optional<std::vector<std::string>> links;
    std::size_t rowCount = 0;
    /// The number of rows that were rejected for an invalid value after their text cells were read.
    std::size_t badValueRowCount = 0;
    /// Whether a row was rejected before any of its cells was read.
    bool hasMalformedRow = false;

private:
    bool hasUntrackedStock_ = false;
};

/// The first of the category `paths` that have the most levels. Empty if `paths` is.
std::string findDeepestPath(const std::vector<std::string>& paths);

} // namespace goeswith
