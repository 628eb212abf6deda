#include "core/util/strings.h"
#include "database/formats/number_column.h"
#include "database/import/item_writer.h"
#include "database/import/personal_columns.h"
#include "database/import/product_collector.h"
#include "database/platforms/google/google.h"

namespace goeswith {
namespace {

/// False for columns of URLs, barcodes and terms of sale, which are not useful as attributes.
bool describesProduct(const std::string& name) {
    return std::ranges::none_of(std::array{"link", "shipping", "gtin", "mpn", "tax", "price", "date", "identifier"},
                                [&](const char* word) { return name.contains(word); });
}

/// The product id of `row`. A file that has only links lists variant ids, which are looked up in the workspace.
std::string findFeedProductId(ImportContext& import, const Table& table, std::size_t row) {
    const std::string storedId = table.hasColumn("title") || table.hasColumn("item_group_id")
                                     ? ""
                                     : import.findIdByCode(table.getField(row, "id"));
    return storedId.empty() ? std::string(table.getFirstField(row, {"item_group_id", "id"})) : storedId;
}

void importGoogleFeed(ImportContext& import, const Table& table) {
    const NumberColumn prices(table, "price");
    const NumberColumn salePrices(table, "sale_price", &prices);
    auto attributeColumns = selectProductAttributes(import, table);
    std::erase_if(attributeColumns, [](const auto& column) { return !describesProduct(column.attributeName); });
    const auto getProductId = [&](std::size_t row) {
        return table.getField(row, "id").empty() ? "" : findFeedProductId(import, table, row);
    };
    ProductCollector products(import, table, googlePlatform);
    table.forEachRow(import.rejections, [&](std::size_t row) {
        const std::string id(table.getField(row, "id"));
        Product& product = products.addRow(row, getProductId(row), table.getField(row, "title"));
        if (product.codes.empty()) {
            product.reference = id;
            product.item.title = table.getField(row, "title");
            product.item.category = table.getFirstField(row, {"product_type", "category", "google_product_category"});
            product.item.image = table.getField(row, "image_link");
            if (table.hasColumn("description")) {
                product.addDescription(table.getField(row, "description"));
            }
        }
        const std::vector<std::string> variantLinks = splitString(table.getField(row, "related_product"), ",");
        if (!std::ranges::contains(product.codes, id)) {
            product.codes.push_back(id);
            product.record.variantRows.emplace_back(1, id).append_range(variantLinks);
        }
        for (const auto& [column, name] : attributeColumns) {
            product.addAttribute(name, table.getCell(row, column));
        }
        if (table.hasColumn("related_product")) {
            auto& links = product.links ? *product.links : product.links.emplace();
            std::ranges::copy_if(variantLinks, std::back_inserter(links),
                                 [&](const std::string& link) { return !std::ranges::contains(links, link); });
        }
        const NumberColumn& effectivePrices = salePrices.getValue(row) ? salePrices : prices;
        const bool isOutOfStock = normalizeColumnName(table.getField(row, "availability")) == "outofstock";
        product.addVariant(effectivePrices.getNonNegativeValue(row), isOutOfStock ? std::optional(0.0) : std::nullopt);
    });
    products.store(
        findPresentFields(table, {{ItemField::Title, {"title"}},
                                  {ItemField::Category, {"product_type", "category", "google_product_category"}},
                                  {ItemField::Image, {"image_link"}},
                                  {ItemField::Price, {"price"}},
                                  {ItemField::Stock, {"availability"}}}),
        getProductId);
}

} // namespace

ImportFormat makeGoogleFeedFormat() {
    std::vector<ColumnSpec> columns;
    for (const std::string name :
         {"id", "title", "description", "image_link", "price", "sale_price", "availability", "product_type", "category",
          "google_product_category", "item_group_id", "related_product"}) {
        columns.push_back({name, name == "id", {"g:" + name}});
    }
    return {.name = "google-feed",
            .label = "a Google Merchant feed",
            .columns = std::move(columns),
            .signatures = {{"id", "image_link", "availability"},
                           {"id", "image_link", "product_type"},
                           {"id", "item_group_id"},
                           {"id", "related_product"}},
            .read = importGoogleFeed,
            .hasProducts = true};
}

} // namespace goeswith
