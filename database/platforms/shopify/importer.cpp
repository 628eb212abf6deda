#include "core/util/strings.h"
#include "database/formats/number_column.h"
#include "database/formats/time_column.h"
#include "database/import/item_writer.h"
#include "database/import/order_writer.h"
#include "database/import/product_collector.h"
#include "database/platforms/shopify/shopify.h"

namespace goeswith {
namespace {

void readShopifyProduct(const Table& table, std::size_t row, Product& product) {
    const auto getLowerCaseCell = [&](const char* column) { return toLowerCase(table.getField(row, column)); };
    Item& item = product.item;
    item.title = product.record.title = table.getField(row, "title");
    product.record.code = stripApostrophe(table.getField(row, "handle"));
    product.record.platformId = table.getField(row, "id");
    item.category = table.getFirstField(row, {"type", "product category", "google shopping / google product category"});
    const bool isVisible = getLowerCaseCell("published") != "false" && getLowerCaseCell("status") != "draft" &&
                           getLowerCaseCell("status") != "archived" && getLowerCaseCell("status") != "unlisted";
    item.status = isVisible && getLowerCaseCell("gift card") != "true" ? ItemStatus::Offered : ItemStatus::Hidden;
    for (const auto& [column, name] : {std::pair("vendor", "vendor"),
                                       {"google shopping / gender", "gender"},
                                       {"google shopping / age group", "age group"}}) {
        if (table.hasColumn(column)) {
            product.addAttribute(name, table.getField(row, column));
        }
    }
    if (table.hasColumn("tags")) {
        product.addAttribute("tags", joinStrings(splitString(table.getField(row, "tags"), ","), "|"));
    }
    if (table.hasColumn("body (html)")) {
        product.addDescription(table.getField(row, "body (html)"));
    }
    if (table.hasColumn(shopifyLinksColumn)) {
        product.links = splitString(table.getField(row, shopifyLinksColumn), ";,\n");
    }
    for (std::size_t column = 0; column < table.getHeader().size(); ++column) {
        const std::string& name = table.getHeader()[column];
        if (const std::string key = findMetafieldKey(name);
            !key.empty() && !key.contains("recommendation") && !key.contains("--discovery--")) {
            // Matrixify's column names have no label, so the last part of the key is used.
            const std::size_t labelEnd = toLowerCase(name).find("(product.metafields.");
            product.addAttribute(labelEnd == std::string::npos ? key.substr(key.rfind('.') + 1)
                                                               : std::string(trimWhitespace(name.substr(0, labelEnd))),
                                 truncateText(joinStrings(splitString(table.getCell(row, column), ";"), "|"), 300));
        }
    }
}

/// The option columns of `table`, in Shopify's spelling.
std::vector<std::string> findOptionColumns(const Table& table) {
    std::vector<std::string> columns;
    for (const char* option : {"Option1 ", "Option2 ", "Option3 "}) {
        for (const char* field : {"Name", "Value", "Linked To"}) {
            if (const std::string name = std::string(option) + field; table.hasColumn(toLowerCase(name))) {
                columns.push_back(name);
            }
        }
    }
    return columns;
}

/// Records the option cells of `row`. The product's main row is placed first. A row that only adds an image is not a
/// variant.
void addVariantRow(const Table& table, std::size_t row, bool isProductRow, ListingRecord& record) {
    std::vector<std::string> cells;
    cells.reserve(record.variantColumns.size());
    for (const std::string& column : record.variantColumns) {
        cells.emplace_back(table.getField(row, toLowerCase(column)));
    }
    if (!table.getFirstField(row, {"option1 value", "option2 value", "option3 value"}).empty() &&
        !std::ranges::contains(record.variantRows, cells)) {
        record.variantRows.insert(isProductRow ? record.variantRows.begin() : record.variantRows.end(),
                                  std::move(cells));
    }
}

void importShopifyProducts(ImportContext& import, const Table& table) {
    const NumberColumn prices(table, "variant price");
    const NumberColumn stocks(table, "variant inventory qty");
    const std::vector<std::string> optionColumns = findOptionColumns(table);
    const auto getProductId = [&](std::size_t row) {
        return std::string(stripApostrophe(table.getFirstField(row, {"handle", "variant sku", "title"})));
    };
    ProductCollector products(import, table, shopifyPlatform);
    std::unordered_map<const Product*, std::size_t> productRows;
    table.forEachRow(import.rejections, [&](std::size_t row) {
        Product& product = products.addRow(row, getProductId(row), table.getField(row, "title"));
        const bool isProductRow =
            !productRows.contains(&product) || (product.item.title.empty() && !table.getField(row, "title").empty());
        if (isProductRow) {
            productRows[&product] = row;
            readShopifyProduct(table, row, product);
            product.record.variantColumns = optionColumns;
        }
        addVariantRow(table, row, isProductRow, product.record);
        if (product.item.image.empty() || table.getField(row, "image position") == "1") {
            product.item.image = table.getFirstField(row, {"image src", "variant image"});
        }
        for (const std::string option : {"option1", "option2", "option3"}) {
            if (const std::string name = toLowerCase(table.getField(productRows[&product], option + " name"));
                name != "title") {
                product.addAttribute(name, table.getField(row, option + " value"));
            }
        }
        const std::string_view sku = stripApostrophe(table.getField(row, "variant sku"));
        product.codes.emplace_back(sku);
        const auto price = prices.getNonNegativeValue(row);
        const auto stock = stocks.getValue(row);
        if (price || stock || !sku.empty()) {
            const std::string policy = toLowerCase(table.getField(row, "variant inventory policy"));
            const bool isTracked = !table.hasColumn("variant inventory tracker") ||
                                   !table.getField(row, "variant inventory tracker").empty();
            product.addVariant(price, isTracked && policy != "continue" && policy != "true" ? stock : std::nullopt);
        }
    });
    products.store(findPresentFields(table, {{ItemField::Title, {"title"}},
                                             {ItemField::Category, {"type", "product category"}},
                                             {ItemField::Image, {"image src"}},
                                             {ItemField::Price, {"variant price"}},
                                             {ItemField::Stock, {"variant inventory qty"}},
                                             {ItemField::Status, {"published", "status"}}}),
                   getProductId);
}

void importShopifyOrders(ImportContext& import, const Table& table) {
    OrderWriter orderWriter(import, table);
    TimeColumn times(table, "created at");
    const NumberColumn quantities(table, "lineitem quantity");
    const NumberColumn prices(table, "lineitem price");
    table.forEachRow(import.rejections, [&](std::size_t row) {
        // Only the first row of an order has its status.
        OrderRecord& order = orderWriter.findOrAddOrder(table.getField(row, "name"), table.getField(row, "email"));
        order.isVoid = order.isVoid || isVoidStatus(table.getField(row, "financial status")) ||
                       !table.getField(row, "cancelled at").empty();
        const ProductIdentifiers identifiers{.code = table.getField(row, "lineitem sku"),
                                             .title = table.getField(row, "lineitem name")};
        if (toLowerCase(table.getField(row, "lineitem fulfillment status")) == "restocked") {
            orderWriter.cancelLine(order, identifiers);
        } else {
            orderWriter.addLine(
                order, identifiers,
                {.time = times.getValue(row), .quantity = static_cast<float>(quantities.getValue(row).value_or(1))},
                [&] { return prices.getValue(row); });
        }
    });
    orderWriter.store();
}

} // namespace

// The aliases are the column names of Shopify's newer export layout.
ImportFormat makeShopifyProductsFormat() {
    return {.name = "shopify-products",
            .label = "Shopify products",
            .columns = {{"handle", true, {"url handle"}},
                        {"id"},
                        {"title"},
                        {"body (html)", false, {"description", "body html"}},
                        {"vendor"},
                        {"type"},
                        {"product category", false, {"standardized product type"}},
                        {"tags"},
                        {"published", false, {"published on online store"}},
                        {"status"},
                        {"gift card"},
                        {"option1 name"},
                        {"option1 value"},
                        {"option2 name"},
                        {"option2 value"},
                        {"option3 name"},
                        {"option3 value"},
                        {"option1 linked to"},
                        {"option2 linked to"},
                        {"option3 linked to"},
                        {"variant sku", false, {"sku"}},
                        {"variant price", false, {"price"}},
                        {"variant inventory qty", false, {"inventory quantity"}},
                        {"variant inventory tracker", false, {"inventory tracker"}},
                        {"variant inventory policy", false, {"continue selling when out of stock"}},
                        {"image src", false, {"product image url"}},
                        {"image position"},
                        {"variant image", false, {"variant image url"}},
                        {"google shopping / google product category"},
                        {"google shopping / gender"},
                        {"google shopping / age group"},
                        {shopifyLinksColumn}},
            .signatures = {{"handle", "option1 value"},
                           {"handle", "image src"},
                           {"handle", "title", "type", "variant price"},
                           {"handle", "title", "variant sku", "variant price"},
                           {"handle", shopifyLinksColumn}},
            .read = importShopifyProducts,
            .hasProducts = true};
}

ImportFormat makeShopifyOrdersFormat() {
    return {.name = "shopify-orders",
            .label = "Shopify orders",
            .columns = {{"name", true},
                        {"email"},
                        {"financial status"},
                        {"cancelled at"},
                        {"created at"},
                        {"lineitem name"},
                        {"lineitem sku"},
                        {"lineitem quantity"},
                        {"lineitem price"},
                        {"lineitem fulfillment status"}},
            .signatures = {{"lineitem name"}, {"lineitem sku"}},
            .read = importShopifyOrders};
}

} // namespace goeswith
