#include "core/util/strings.h"
#include "database/formats/number_column.h"
#include "database/formats/time_column.h"
#include "database/import/item_writer.h"
#include "database/import/order_writer.h"
#include "database/import/product_collector.h"
#include "database/platforms/woocommerce/woocommerce.h"

#include <format>

namespace goeswith {
namespace {

/// Splits `cell` at commas. A backslash escapes a comma.
std::vector<std::string> parseList(std::string_view cell) {
    std::string text(stripApostrophe(cell));
    for (std::size_t offset = 0; (offset = text.find("\\,", offset)) != std::string::npos;) {
        text.replace(offset, 2, "\x1f");
    }
    std::vector<std::string> values = splitString(text, ",");
    for (std::string& value : values) {
        std::ranges::replace(value, '\x1f', ',');
    }
    return values;
}

class WooProductReader {
public:
    WooProductReader(ImportContext& import, const Table& table)
        : import_(import), table_(table), regularPrices_(table, "regular price"),
          salePrices_(table, "sale price", &regularPrices_), stocks_(table, "stock"),
          products_(import, table, wooPlatform) {}

    void run() {
        // Variations are read in a second pass, because they may precede their parents.
        std::vector<std::size_t> variations;
        table_.forEachRow(import_.rejections, [&](std::size_t row) {
            if (isVariation(row)) {
                variations.push_back(row);
            } else {
                readProduct(row);
            }
        });
        for (const std::size_t row : variations) {
            table_.tryRow(row, import_.rejections, [&] { readVariation(row); });
        }
        convertLinksToIds();
        products_.store(findPresentFields(table_, {{ItemField::Title, {"name"}},
                                                   {ItemField::Category, {"categories"}},
                                                   {ItemField::Image, {"images"}},
                                                   {ItemField::Price, {"regular price"}},
                                                   {ItemField::Stock, {"in stock?", "stock"}},
                                                   {ItemField::Status, {"published"}}}),
                        [&](std::size_t row) { return findRejectedProductId(row); });
    }

private:
    std::string getCell(std::size_t row, const std::string& column) const {
        return std::string(stripApostrophe(table_.getField(row, column)));
    }
    std::vector<std::string> getCodes(std::size_t row) const {
        return {getCell(row, "sku"), getCell(row, "id").empty() ? "" : "id:" + getCell(row, "id")};
    }
    bool isVariation(std::size_t row) const { return toLowerCase(getCell(row, "type")).starts_with("variation"); }

    std::string getProductId(std::size_t row) const {
        // A file without SKUs, such as an exported link file, refers by ID to products that may be stored under their
        // SKUs.
        const std::string storedId = table_.hasColumn("sku") ? "" : import_.findIdByCode("id:" + getCell(row, "id"));
        return storedId.empty() ? std::string(stripApostrophe(table_.getFirstField(row, {"sku", "id", "name"})))
                                : storedId;
    }

    std::string findRejectedProductId(std::size_t row) {
        if (isVariation(row)) {
            const auto parent = parentByCode_.find(getCell(row, "parent"));
            return parent == parentByCode_.end() || parent->first.empty() ? "" : parent->second->item.id;
        }
        // A rejected duplicate row does not affect the product of the first row.
        const std::string id = getProductId(row);
        return products_.findProduct(id) == nullptr ? id : "";
    }

    /// Replaces SKUs in links with IDs, which remain valid when the target's SKU changes.
    void convertLinksToIds() {
        std::unordered_map<std::string, std::string> referenceBySku;
        for (std::size_t row = 0; row < table_.getRowCount(); ++row) {
            if (!getCell(row, "sku").empty() && parseNumber(getCell(row, "id"))) {
                referenceBySku.try_emplace(getCell(row, "sku"), "id:" + getCell(row, "id"));
            }
        }
        for (Product& product : products_) {
            for (std::string& link : product.links ? std::span(*product.links) : std::span<std::string>()) {
                const auto found = referenceBySku.find(link);
                link = found == referenceBySku.end() ? link : found->second;
            }
        }
    }

    std::optional<double> readPrice(std::size_t row) const {
        return salePrices_.getValue(row) ? salePrices_.getNonNegativeValue(row)
                                         : regularPrices_.getNonNegativeValue(row);
    }

    std::optional<double> readStock(std::size_t row) const {
        const std::string state = toLowerCase(getCell(row, "in stock?"));
        if (parseNumber(state) == 0) {
            return 0;
        }
        const std::string stock = getCell(row, "stock");
        if (state == "backorder" || stock == "parent" || stock.starts_with('-')) {
            return std::nullopt;
        }
        return stocks_.getValue(row);
    }

    void readProduct(std::size_t row) {
        const std::string id = getProductId(row);
        if (products_.findProduct(id) != nullptr) {
            throw RowError(std::format("The product \"{}\" is already in an earlier row.", truncateText(id)));
        }
        Product& product = products_.addRow(row, id, getCell(row, "name"));
        const std::string published = toLowerCase(getCell(row, "published"));
        const std::vector<std::string> images = parseList(table_.getField(row, "images"));
        const bool isVisible = (published.empty() || parseNumber(published) == 1 || published == "true") &&
                               toLowerCase(getCell(row, "visibility in catalog")) != "hidden";
        product.item = {.id = id,
                        .title = getCell(row, "name"),
                        .category = findDeepestPath(parseList(table_.getField(row, "categories"))),
                        .image = images.empty() ? "" : images.front(),
                        .status = isVisible ? ItemStatus::Offered : ItemStatus::Hidden};
        product.codes = getCodes(row);
        product.reference = product.codes[1].empty() ? product.codes[0] : product.codes[1];
        product.record = {.platformId = getCell(row, "id"), .code = getCell(row, "sku")};
        for (const std::string& code : product.codes) {
            parentByCode_[code] = &product;
        }
        if (table_.hasColumn("cross-sells")) {
            product.links = parseList(table_.getField(row, "cross-sells"));
        }
        for (const char* column : {"tags", "brands"}) {
            if (table_.hasColumn(column)) {
                product.addAttribute(column, joinStrings(parseList(table_.getField(row, column)), "|"));
            }
        }
        if (table_.hasColumn("short description")) {
            product.addDescription(table_.getFirstField(row, {"short description", "description"}));
        }
        for (int number = 1; number <= 9; ++number) {
            product.addAttribute(
                getCell(row, std::format("attribute {} name", number)),
                joinStrings(parseList(table_.getField(row, std::format("attribute {} value(s)", number))), "|"));
        }
        product.item.price = readPrice(row);
        product.item.stock = readStock(row);
    }

    void readVariation(std::size_t row) {
        const auto parent = parentByCode_.find(getCell(row, "parent"));
        if (parent == parentByCode_.end() || parent->first.empty()) {
            throw RowError(
                std::format("The variation's parent \"{}\" is not in the file.", truncateText(getCell(row, "parent"))));
        }
        Product& product = products_.addRow(row, parent->second->item.id, parent->second->item.title);
        product.codes.append_range(getCodes(row));
        // If the parent has its own stock, that overrides the sum over its variations.
        const auto [entry, isFirst] = parentStocks_.try_emplace(&product, product.item.stock);
        product.addVariant(readPrice(row), readStock(row));
        product.item.stock = entry->second ? entry->second : product.item.stock;
    }

    ImportContext& import_;
    const Table& table_;
    NumberColumn regularPrices_;
    NumberColumn salePrices_;
    NumberColumn stocks_;
    ProductCollector products_;
    std::unordered_map<std::string, Product*> parentByCode_;
    std::unordered_map<Product*, std::optional<double>> parentStocks_;
};

/// Parses a WebToffee line item, such as "name:Hat|product_id:13|sku:A12|quantity:1".
std::map<std::string, std::string> parseLineItem(std::string_view cell) {
    std::map<std::string, std::string> fields;
    for (const std::string& part : splitString(cell, "|")) {
        if (const std::size_t colon = part.find(':'); colon != std::string::npos) {
            fields.try_emplace(toLowerCase(part.substr(0, colon)),
                               trimWhitespace(std::string_view(part).substr(colon + 1)));
        }
    }
    return fields;
}

void importWooOrders(ImportContext& import, const Table& table) {
    OrderWriter orderWriter(import, table);
    TimeColumn times(table, "order_date");
    const NumberColumn totals(table, "order_total");
    auto lineItemColumns = table.getUnboundColumns();
    std::erase_if(lineItemColumns, [](const auto& column) {
        return !normalizeColumnName(column.attributeName).starts_with("lineitem");
    });
    lineItemColumns.push_back({.index = table.findColumn("line_item_1").value_or(0)});
    table.forEachRow(import.rejections, [&](std::size_t row) {
        const std::string_view customer = table.getFirstField(row, {"billing_email", "customer_email", "customer_id"});
        const std::int64_t time = times.getValue(row);
        OrderRecord& order =
            orderWriter.findOrAddOrder(table.getField(row, "order_id"), customer == "0" ? "" : customer);
        const auto refunded = parseNumber(parseLineItem(table.getField(row, "refund_items"))["amount"]);
        order.isVoid = isVoidStatus(table.getField(row, "status")) ||
                       (refunded && *refunded >= totals.getValue(row).value_or(INFINITY));
        for (const Table::UnboundColumn& column : lineItemColumns) {
            if (auto line = parseLineItem(table.getCell(row, column.index)); !line.empty()) {
                const double quantity = parseNumber(line["quantity"]).value_or(1);
                const auto getPrice = [&] {
                    return quantity > 0 && parseNumber(line["total"])
                               ? std::optional(parseNumber(line["total"]).value_or(0) / quantity)
                               : std::nullopt;
                };
                const std::string platformId = line["product_id"].empty() ? "" : "id:" + line["product_id"];
                table.tryRow(row, import.rejections, [&] {
                    orderWriter.addLine(order, {.code = line["sku"], .platformId = platformId, .title = line["name"]},
                                        {.time = time, .quantity = static_cast<float>(quantity)}, getPrice);
                });
            }
        }
    });
    orderWriter.store();
}

} // namespace

// The aliases are the German, French, Spanish and Russian column names.
ImportFormat makeWooProductsFormat() {
    std::vector<ColumnSpec> columns{
        {"id"},
        {"type", false, {"Typ", "Tipo", "Тип"}},
        {"sku", false, {"Artikelnummer", "UGS", "Артикул"}},
        {"name", false, {"Nom", "Nombre", "Имя"}},
        {"published", false, {"Veröffentlicht", "Publié", "Publicado", "Опубликован"}},
        {"visibility in catalog",
         false,
         {"Visibility in catalogue", "Sichtbarkeit im Katalog", "Visibilité dans le catalogue",
          "Visibilidad en el catálogo", "Видимость в каталоге"}},
        {"short description",
         false,
         {"Kurzbeschreibung", "Description courte", "Descripción corta", "Короткое описание", "Краткое описание"}},
        {"description", false, {"Beschreibung", "Descripción", "Описание"}},
        {"in stock?", false, {"Vorrätig?", "En stock ?", "¿En inventario?", "¿Existencias?", "В наличии?"}},
        {"stock", false, {"Bestand", "Lager", "Inventario", "Запасы"}},
        {"sale price", false, {"Angebotspreis", "Tarif promo", "Precio rebajado", "Акционная цена", "Цена распродажи"}},
        {"regular price", false, {"Regulärer Preis", "Tarif régulier", "Precio normal", "Базовая цена"}},
        {"categories", false, {"Kategorien", "Catégories", "Categorías", "Категории"}},
        {"tags", false, {"Schlagwörter", "Étiquettes", "Etiquetas", "Метки"}},
        {"brands"},
        {"images", false, {"Bilder", "Imágenes", "Изображения"}},
        {"parent", false, {"Übergeordnetes Produkt", "Superior", "Родительский"}},
        {"cross-sells", false, {"Cross-Sells (Querverkäufe)", "Ventes croisées", "Ventas cruzadas", "Кросселы"}}};
    for (int number = 1; number <= 9; ++number) {
        columns.push_back({std::format("attribute {} name", number)});
        columns.push_back({std::format("attribute {} value(s)", number)});
    }
    return {.name = "woocommerce-products",
            .label = "WooCommerce products",
            .columns = std::move(columns),
            .signatures = {{"name", "regular price", "categories"},
                           {"type", "name", "regular price"},
                           {"type", "name", "published", "categories"},
                           {"cross-sells", "sku"},
                           {"cross-sells", "id"}},
            .read = [](ImportContext& import, const Table& table) { WooProductReader(import, table).run(); },
            .hasProducts = true};
}

ImportFormat makeWooOrdersFormat() {
    return {.name = "woocommerce-orders",
            .label = "WooCommerce orders",
            .columns = {{"order_id", true, {"order_number"}},
                        {"line_item_1", true},
                        {"status"},
                        {"order_date"},
                        {"order_total"},
                        {"refund_items"},
                        {"billing_email"},
                        {"customer_email"},
                        {"customer_id"}},
            .signatures = {{"line_item_1"}},
            .read = importWooOrders};
}

} // namespace goeswith
