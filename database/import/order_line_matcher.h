#pragma once

#include "database/import/import_context.h"

#include <unordered_map>

namespace goeswith {

/// The fields by which an order line refers to a product. Any of them may be empty.
struct ProductIdentifiers {
    /// A SKU or an item id.
    std::string_view code;
    std::string_view platformId;
    std::string_view title;
    /// Used only if the line creates an order-only item.
    std::string_view category;
};

/// Finds the catalog item of an order line: by SKU or platform id, then by title.
class OrderLineMatcher {
public:
    explicit OrderLineMatcher(ImportContext& import) : import_(import) {}

    /// Returns nullopt if no item matches, or if the title is ambiguous.
    std::optional<std::int64_t> findKey(const ProductIdentifiers& identifiers);
    /// Like `findKey`, but also accepts item ids and former SKUs, and throws RowError if there is no match.
    std::int64_t resolveKey(const ProductIdentifiers& identifiers);

private:
    struct TitleMatch {
        /// Nullopt unless exactly one item has the title.
        std::optional<std::int64_t> key;
        bool isAmbiguous = false;
    };

    TitleMatch matchTitle(std::string_view title);

    ImportContext& import_;
    /// By case-folded title. Loaded on first use.
    std::optional<std::unordered_map<std::string, TitleMatch>> matchByTitle_;
};

/// Merges each order-only item into the catalog item that now matches it, if there is one.
void mergeOrderOnlyItems(ImportContext& import);

} // namespace goeswith
