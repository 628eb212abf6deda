#include "database/import/product_collector.h"

#include "database/import/item_writer.h"
#include "database/import/listing_writer.h"
#include "database/import/product_matcher.h"

#include <algorithm>

namespace goeswith {

ProductCollector::ProductCollector(ImportContext& import, const Table& table, std::string platform)
    : import_(import), table_(table), platform_(std::move(platform)), firstRejectionIndex_(import.rejections.size()) {}

Product& ProductCollector::findOrAddProduct(std::string_view id) {
    Product*& product = productById_[std::string(id)];
    if (product == nullptr) {
        product = &products_.emplace_back();
        product->item.id = product->reference = id;
    }
    return *product;
}

Product& ProductCollector::addRow(std::size_t row, std::string_view id, std::string_view title) {
    if (id.empty() || (title.empty() && isTotalLabel(id) && findProduct(id) == nullptr)) {
        throw RowError("The row has no product id.");
    }
    Product& product = findOrAddProduct(id);
    ++product.rowCount;
    productByRow_[row] = &product;
    return product;
}

Product* ProductCollector::findProduct(std::string_view id) {
    const auto found = productById_.find(std::string(id));
    return found == productById_.end() ? nullptr : found->second;
}

void ProductCollector::markRejectedRows(const std::function<std::string(std::size_t row)>& getProductId) {
    for (const RejectedRow& rejection : std::span(import_.rejections).subspan(firstRejectionIndex_)) {
        const std::size_t row = rejection.row - 1;
        if (const auto found = productByRow_.find(row); found != productByRow_.end()) {
            ++found->second->badValueRowCount;
        } else if (const std::string id = row < table_.getRowCount() ? getProductId(row) : ""; !id.empty()) {
            findOrAddProduct(id).hasMalformedRow = true;
        }
    }
}

void ProductCollector::store(const ItemFields& fields,
                             const std::function<std::string(std::size_t row)>& getProductId) {
    markRejectedRows(getProductId);
    const bool isCatalog = std::ranges::any_of(fields, [](ItemField field) { return field != ItemField::Title; });
    if (isCatalog) {
        renameMatchedItems(import_, platform_, products_);
    }
    ItemWriter itemWriter(import_, platform_, fields, table_.getDirectory());
    ListingWriter listingWriter(import_, platform_, isCatalog);
    for (const Product& product : products_) {
        std::optional<std::int64_t> key = import_.keys.find(product.item.id);
        const bool isRejected = product.hasMalformedRow || product.badValueRowCount > 0;
        if (key && isRejected && isCatalogItem(import_.workspace, *key)) {
            import_.importedItemKeys.insert(*key);
        } else if (product.hasMalformedRow || product.badValueRowCount == product.rowCount) {
            continue;
        } else {
            key = itemWriter.write(product.item);
        }
        listingWriter.write(*key, product);
    }
}

} // namespace goeswith
