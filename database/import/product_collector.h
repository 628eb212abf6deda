#pragma once

#include "database/import/import_context.h"
#include "database/import/product.h"
#include "database/stores/item_store.h"

#include <deque>
#include <unordered_map>

namespace goeswith {

/// Groups the rows of one platform file into products, in file order, and stores them.
class ProductCollector {
public:
    ProductCollector(ImportContext& import, const Table& table, std::string platform);

    /// Returns the product `id`, adding it if it is new, and associates `row` with it. Throws RowError for an empty id
    /// and for a summary row. Callers read a row's text cells before its numbers, so that an invalid number does not
    /// discard the text.
    Product& addRow(std::size_t row, std::string_view id, std::string_view title);
    /// Returns null if there is no product `id`.
    Product* findProduct(std::string_view id);
    auto begin() { return products_.begin(); }
    auto end() { return products_.end(); }

    /// Stores the products as items and listings. `fields` are as for `ItemWriter`. A stored product with a rejected
    /// row keeps its stored fields. `getProductId` returns the product id of a rejected row that was not passed to
    /// `addRow`, or an empty string.
    void store(const ItemFields& fields, const std::function<std::string(std::size_t row)>& getProductId);

private:
    Product& findOrAddProduct(std::string_view id);
    void markRejectedRows(const std::function<std::string(std::size_t row)>& getProductId);

    ImportContext& import_;
    const Table& table_;
    std::string platform_;
    std::size_t firstRejectionIndex_;
    std::unordered_map<std::size_t, Product*> productByRow_;
    std::deque<Product> products_;
    std::unordered_map<std::string, Product*> productById_;
};

} // namespace goeswith
