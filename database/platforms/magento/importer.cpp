#include "core/util/strings.h"
#include "database/formats/number_column.h"
#include "database/import/item_writer.h"
#include "database/import/product_collector.h"
#include "database/platforms/magento/magento.h"
#include "database/stores/label_store.h"

#include <ranges>

namespace goeswith {
namespace {

/// Parses "name=value,name=value". A part without "=" continues the previous value.
std::vector<Attribute> parseAssignments(std::string_view cell) {
    std::vector<Attribute> assignments;
    for (const std::string& part : splitString(cell, ",")) {
        if (const std::size_t equalsOffset = part.find('='); equalsOffset != std::string::npos) {
            assignments.push_back(
                {part.substr(0, equalsOffset), joinStrings(splitString(part.substr(equalsOffset + 1), "\""), "")});
        } else if (!assignments.empty()) {
            assignments.back().value += ", " + part;
        }
    }
    return assignments;
}

/// Returns the deepest of the comma-separated category paths in `cell`, without the store's root category.
std::string parseCategoryPaths(std::string_view cell) {
    std::vector<std::string> paths;
    for (const std::string& path : splitString(cell, ",")) {
        const std::vector<std::string> levels = splitString(path, "/");
        if (levels.size() > 1 || (levels.size() == 1 && levels[0] != "Default Category")) {
            paths.push_back(joinStrings({levels.begin() + (levels.size() > 1 ? 1 : 0), levels.end()}, " > "));
        }
    }
    return findDeepestPath(paths);
}

/// The cross-sell SKUs of `row`, sorted by position.
std::vector<std::string> readCrossSells(const Table& table, std::size_t row) {
    const std::vector<std::string> skus = splitString(table.getField(row, "crosssell_skus"), ",");
    const std::vector<std::string> positions = splitString(table.getField(row, "crosssell_position"), ",");
    std::multimap<double, std::string> skuByPosition;
    for (std::size_t index = 0; index < skus.size() && skus[0] != magentoEmptyValue; ++index) {
        skuByPosition.emplace(index < positions.size() ? parseNumber(positions[index]).value_or(0) : 0, skus[index]);
    }
    const auto values = std::views::values(skuByPosition);
    return {values.begin(), values.end()};
}

/// Locates a product's image next to the table. Magento exports it as a path relative to pub/media/catalog/product.
std::string findImagePath(ImportContext& import, const Table& table, std::size_t row) {
    const std::string image(table.getFirstField(row, {"base_image", "small_image"}));
    if (image.empty() || isUrl(image) || image == "no_selection") {
        return isUrl(image) ? image : "";
    }
    for (const char* directory : {"pub/media/catalog/product", "product", "."}) {
        const Path relativePath = directory / Path(image).relative_path();
        if (std::error_code ignoredError; std::filesystem::exists(table.getDirectory() / relativePath, ignoredError)) {
            return relativePath.generic_string();
        }
    }
    import.addNote(
        "Magento's export contains no photos. Copy the shop's directory pub/media/catalog/product next to the file, "
        "and import it again.");
    return {};
}

void readMagentoProduct(ImportContext& import, const Table& table, std::size_t row, Product& product) {
    const std::string online = toLowerCase(table.getField(row, "product_online"));
    const bool isVisible = parseNumber(online).value_or(1) == 1 &&
                           !toLowerCase(table.getField(row, "visibility")).starts_with("not visible");
    product.record.isDownloadable = toLowerCase(table.getField(row, "product_type")) == "downloadable";
    product.item.title = table.getField(row, "name");
    product.item.category = parseCategoryPaths(table.getField(row, "categories"));
    product.item.image = findImagePath(import, table, row);
    product.item.status = isVisible ? ItemStatus::Offered : ItemStatus::Hidden;
    if (table.hasColumn("description")) {
        product.addDescription(table.getField(row, "description"));
    }
    for (const auto& [name, value] : parseAssignments(table.getField(row, "additional_attributes"))) {
        if (name != "has_options" && name != "required_options" && name != "quantity_and_stock_status") {
            product.addAttribute(name, value);
        }
    }
}

/// Maps the case-folded SKU of each variant to the SKU of its configurable product.
std::unordered_map<std::string, std::string> findParentSkus(const Table& table) {
    std::unordered_map<std::string, std::string> parents;
    for (std::size_t row = 0; row < table.getRowCount(); ++row) {
        for (const std::string& variation : splitString(table.getField(row, "configurable_variations"), "|")) {
            for (const auto& [name, value] : parseAssignments(variation)) {
                if (toLowerCase(name) == "sku") {
                    parents.try_emplace(foldCase(value), table.getField(row, "sku"));
                }
            }
        }
    }
    return parents;
}

void importMagentoProducts(ImportContext& import, const Table& table) {
    const NumberColumn prices(table, "price");
    const NumberColumn stocks(table, "qty", &prices);
    const auto parents = findParentSkus(table);
    const auto getProductId = [&](std::size_t row) {
        const auto parent = parents.find(foldCase(table.getField(row, "sku")));
        return parent == parents.end() ? std::string(table.getField(row, "sku")) : parent->second;
    };
    ProductCollector products(import, table, magentoPlatform);
    std::set<std::string_view> seenSkus;
    table.forEachRow(import.rejections, [&](std::size_t row) {
        const std::string_view sku = table.getField(row, "sku");
        const auto parent = parents.find(foldCase(sku));
        Product& product = products.addRow(row, getProductId(row), table.getField(row, "name"));
        if (parent == parents.end() && table.hasColumn("crosssell_skus") &&
            (!product.links || !table.getField(row, "crosssell_skus").empty())) {
            product.links = readCrossSells(table, row);
        }
        // Additional rows with the same SKU are store views.
        if (!seenSkus.insert(sku).second) {
            return;
        }
        product.codes.emplace_back(sku);
        if (parent == parents.end()) {
            readMagentoProduct(import, table, row, product);
        }
        // For a composite product, a price of 0 means that it is computed from the components.
        const std::string type = toLowerCase(table.getField(row, "product_type"));
        auto price = prices.getNonNegativeValue(row);
        if (price == 0 && (type == "bundle" || type == "grouped")) {
            price.reset();
        }
        auto stock = stocks.getValue(row);
        if (parseNumber(table.getField(row, "is_in_stock")) == 0) {
            stock = 0;
        } else if (stock <= 0 && table.hasColumn("is_in_stock")) {
            // A composite product has a quantity of 0 even if it is in stock.
            stock.reset();
        }
        if (table.getField(row, "configurable_variations").empty()) {
            product.addVariant(price, stock);
        } else if (!product.item.price && price > 0) {
            product.item.price = price;
        }
    });
    products.store(findPresentFields(table, {{ItemField::Title, {"name"}},
                                             {ItemField::Category, {"categories"}},
                                             {ItemField::Image, {"base_image"}},
                                             {ItemField::Price, {"price"}},
                                             {ItemField::Stock, {"qty", "is_in_stock"}},
                                             {ItemField::Status, {"product_online", "visibility"}}}),
                   getProductId);
}

/// Imports links as complementary pairs. A cell may list several SKUs.
void importMagentoLinks(ImportContext& import, const Table& table) {
    PairWriter pairWriter(import.workspace);
    const std::size_t firstRejectionIndex = import.rejections.size();
    bool hasAcceptedRow = false;
    table.forEachRow(import.rejections, [&](std::size_t row) {
        const std::int64_t seedKey = import.resolveKey(table.getField(row, "sku"), "sku");
        for (const std::string& sku : splitString(table.getField(row, "linked_sku"), "\n,")) {
            table.tryRow(row, import.rejections, [&] {
                pairWriter.insertIfAbsent(seedKey, import.resolveKey(sku, "linked_sku"));
                hasAcceptedRow = true;
            });
        }
    });
    if (!hasAcceptedRow) {
        throwNoUsableRows(table.getFile(), std::span(import.rejections).subspan(firstRejectionIndex));
    }
}

} // namespace

ImportFormat makeMagentoProductsFormat() {
    return {
        .name = "magento-products",
        .label = "Magento products",
        .columns = {{"sku", true},
                    {"name"},
                    {"product_type"},
                    {"attribute_set_code"},
                    {"categories"},
                    {"description"},
                    {"product_online"},
                    {"visibility"},
                    {"price"},
                    {"qty"},
                    {"is_in_stock"},
                    {"base_image"},
                    {"small_image"},
                    {"additional_attributes"},
                    {"configurable_variations"},
                    {"crosssell_skus"},
                    {"crosssell_position"}},
        .signatures = {{"sku", "attribute_set_code"}, {"sku", "product_type", "categories"}, {"sku", "crosssell_skus"}},
        .read = importMagentoProducts,
        .hasProducts = true};
}

ImportFormat makeMagentoLinksFormat() {
    return {.name = "magento-links",
            .label = "Magento links",
            .columns = {{"sku", true}, {"linked_sku", true}},
            .signatures = {{"sku", "linked_sku"}},
            .read = importMagentoLinks};
}

} // namespace goeswith
