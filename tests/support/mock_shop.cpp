#include "tests/support/mock_shop.h"

#include "core/report/report_table.h"
#include "core/util/strings.h"

#include <algorithm>
#include <format>
#include <ranges>

namespace goeswith {
namespace {

using Row = std::vector<std::string>;

constexpr auto shopifyLinks =
    "Complementary products (product.metafields.shopify--discovery--product_recommendation.complementary_products)";
constexpr std::string_view googlePrefix = "often_bought_with:id:";

/// A product without options has one variant, whose SKU is the product's code.
std::vector<MockVariant> listVariants(const MockProduct& product) {
    std::vector<MockVariant> variants = product.variants;
    if (variants.empty()) {
        variants.emplace_back(0, product.code, "Default Title");
    }
    return variants;
}

// The last cell of each row is that of the links column.
std::vector<Row> makeShopifyRows(int id, const MockProduct& product, const std::string& links) {
    std::vector<Row> rows;
    for (const MockVariant& variant : listVariants(product)) {
        const auto once = [&](const std::string& cell) { return rows.empty() ? cell : ""; };
        rows.push_back({product.code, once(product.title), once(product.category),
                        once(product.variants.empty() ? "Title" : "Size"), variant.size,
                        product.variants.empty() ? std::format("S{}", id) : variant.sku, std::to_string(product.stock),
                        std::to_string(product.price), once(product.isDraft ? "draft" : "active"), once(links)});
    }
    return rows;
}

std::vector<Row> makeWooRows(int id, const MockProduct& product, const std::string& links) {
    const std::string price = std::to_string(product.price);
    const std::string inStock = product.stock > 0 ? "1" : "0";
    std::vector<Row> rows{{std::to_string(id), product.variants.empty() ? "simple" : "variable", product.code,
                           product.title, product.isDraft ? "-1" : "1", inStock, product.variants.empty() ? price : "",
                           product.category, "", links}};
    for (const MockVariant& variant : product.variants) {
        rows.push_back({std::to_string(variant.id), "variation", variant.sku, product.title, "1", inStock, price, "",
                        product.code, ""});
    }
    return rows;
}

std::vector<Row> makeMagentoRows(const MockProduct& product, const std::string& links) {
    const std::string price = std::to_string(product.price);
    const std::string inStock = product.stock > 0 ? "1" : "0";
    std::vector<Row> rows;
    Row variations;
    for (const MockVariant& variant : product.variants) {
        rows.push_back({variant.sku, "Default", "simple", "", product.title, "1", price, inStock, "", ""});
        variations.push_back(std::format("sku={},size={}", variant.sku, variant.size));
    }
    const std::string simpleType = product.isDownloadable ? "downloadable" : "simple";
    rows.push_back({product.code, "Default", variations.empty() ? simpleType : "configurable",
                    "Default Category/" + product.category, product.title, product.isDraft ? "2" : "1", price, inStock,
                    joinStrings(variations, "|"), links});
    return rows;
}

std::vector<Row> makeGoogleRows(const MockProduct& product, const std::string& links) {
    std::vector<Row> rows;
    for (const MockVariant& variant : listVariants(product)) {
        rows.push_back({variant.sku, product.code, product.title, product.category, "",
                        std::format("{} USD", product.price),
                        product.stock > 0 && !product.isDraft ? "in_stock" : "out_of_stock", links});
    }
    return rows;
}

} // namespace

std::vector<CsvRecord> parseCsv(std::string_view text, char separator) {
    std::vector<Row> rows{{""}};
    bool isQuoted = false;
    for (char previous = 0; const char character : text) {
        if (character == '"') {
            isQuoted = !isQuoted;
            rows.back().back() += isQuoted && previous == '"' ? "\"" : "";
        } else if (!isQuoted && character == separator) {
            rows.back().emplace_back();
        } else if (!isQuoted && character == '\n') {
            rows.push_back({""});
        } else {
            rows.back().back() += character;
        }
        previous = character;
    }
    rows.pop_back();
    std::vector<CsvRecord> records;
    for (const Row& row : rows | std::views::drop(1)) {
        records.push_back(std::views::zip(rows.front(), row) | std::ranges::to<CsvRecord>());
    }
    return records;
}

int MockShop::findProduct(std::string_view code) const {
    for (const auto& [id, product] : products) {
        if (product.code == code || std::ranges::contains(product.variants, code, &MockVariant::sku)) {
            return id;
        }
    }
    return 0;
}

int MockShop::findOrCreateProduct(const std::string& code) {
    int id = findProduct(code);
    if (id == 0) {
        id = products.rbegin()->first + 1;
        products[id] = {.code = code};
    }
    return id;
}

std::string MockShop::formatLinks(int id) const {
    Row texts;
    for (const int target : links.contains(id) ? links.at(id) : std::vector<int>()) {
        const MockProduct& product = products.at(target);
        texts.push_back(platform == "google" ? std::string(googlePrefix) + listVariants(product).front().sku
                                             : product.code);
    }
    return joinStrings(texts, platform == "shopify" ? "; " : ",");
}

std::string MockShop::exportProducts(bool includesLinks) const {
    static const std::map<std::string, Row> headers{
        {"shopify",
         {"Handle", "Title", "Type", "Option1 Name", "Option1 Value", "Variant SKU", "Variant Inventory Qty",
          "Variant Price", "Status", shopifyLinks}},
        {"woocommerce",
         {"ID", "Type", "SKU", "Name", "Published", "In stock?", "Regular price", "Categories", "Parent",
          "Cross-sells"}},
        {"magento",
         {"sku", "attribute_set_code", "product_type", "categories", "name", "product_online", "price", "is_in_stock",
          "configurable_variations", "crosssell_skus"}},
        {"google",
         {"id", "item_group_id", "title", "product_type", "image_link", "price", "availability", "related_product"}}};
    std::vector<Row> rows{headers.at(platform)};
    for (const auto& [id, product] : products) {
        if (platform == "shopify") {
            rows.append_range(makeShopifyRows(id, product, formatLinks(id)));
        } else if (platform == "woocommerce") {
            rows.append_range(makeWooRows(id, product, formatLinks(id)));
        } else if (platform == "magento") {
            rows.append_range(makeMagentoRows(product, formatLinks(id)));
        } else {
            rows.append_range(makeGoogleRows(product, formatLinks(id)));
        }
    }
    std::string text;
    for (Row& row : rows) {
        row.resize(row.size() - (includesLinks ? 0 : 1));
        text += formatCsvLine(row);
    }
    return text;
}

void MockShop::loadFile(std::string_view text, bool updatesExisting) {
    if (platform == "shopify") {
        loadShopifyFile(text);
    } else if (platform == "woocommerce") {
        loadWooFile(text, updatesExisting);
    } else if (platform == "magento") {
        loadMagentoFile(text);
    } else {
        loadGoogleFile(text);
    }
    std::erase_if(links, [](const auto& entry) { return entry.second.empty(); });
}

// The title is overwritten, the file's options replace the variants, and an unknown handle creates a product.
void MockShop::loadShopifyFile(std::string_view text) {
    const auto hasSameHandle = [](const CsvRecord& left, const CsvRecord& right) {
        return left.at("Handle") == right.at("Handle");
    };
    for (const auto& rows : parseCsv(text) | std::views::chunk_by(hasSameHandle)) {
        const int id = findOrCreateProduct(rows.front().at("Handle"));
        MockProduct& product = products[id];
        product.title = rows.front().at("Title");
        const Row handles = splitString(rows.front().at(shopifyLinks), ";");
        if (product.title.empty() || handles.size() > 10) {
            throw std::runtime_error("Shopify refuses the row of " + product.code);
        }
        const std::vector<MockVariant> oldVariants = std::exchange(product.variants, {});
        for (const CsvRecord& row : rows) {
            if (rows.front().at("Option1 Name") == "Size") {
                const auto old = std::ranges::find(oldVariants, row.at("Option1 Value"), &MockVariant::size);
                product.variants.push_back(old != oldVariants.end() ? *old
                                                                    : MockVariant{.size = row.at("Option1 Value")});
            }
        }
        links[id].clear();
        for (const std::string& handle : handles) {
            links[id].push_back(findOrCreateProduct(handle));
        }
    }
}

// Without `updatesExisting`, a row creates a product unless its SKU, by default its first cell, exists.
void MockShop::loadWooFile(std::string_view text, bool updatesExisting) {
    const std::string firstColumn(text.substr(0, text.find(',')));
    for (const CsvRecord& row : parseCsv(text)) {
        if (!updatesExisting) {
            findOrCreateProduct(row.at(row.contains("SKU") ? "SKU" : firstColumn));
            continue;
        }
        const int id = std::stoi(row.at("ID"));
        if (row.contains("SKU")) {
            products.at(id).code = row.at("SKU");
        }
        links[id].clear();
        for (const std::string& target : splitString(row.at("Cross-sells"), ",")) {
            links[id].push_back(target.starts_with("id:") ? std::stoi(target.substr(3)) : findOrCreateProduct(target));
        }
    }
}

// Links are only added or moved, unless a row clears them. Any row resets a downloadable product's settings.
void MockShop::loadMagentoFile(std::string_view text) {
    for (const CsvRecord& row : parseCsv(text)) {
        const int id = findOrCreateProduct(row.at("sku"));
        if (products[id].isDownloadable) {
            products[id].downloadLimit = 0;
        }
        if (row.at("crosssell_skus") == "__EMPTY__VALUE__") {
            links[id].clear();
            continue;
        }
        for (const std::string& sku : splitString(row.at("crosssell_skus"), ",")) {
            std::erase(links[id], findOrCreateProduct(sku));
            links[id].push_back(findProduct(sku));
        }
    }
}

void MockShop::loadGoogleFile(std::string_view text) {
    std::map<int, std::vector<std::vector<int>>> variantLists;
    for (const CsvRecord& row : parseCsv(text, '\t')) {
        std::vector<int>& list = variantLists[findOrCreateProduct(row.at("id"))].emplace_back();
        for (const std::string& target : splitString(row.at("related_product"), ",")) {
            list.push_back(findOrCreateProduct(target.substr(googlePrefix.size())));
        }
    }
    for (const auto& [id, lists] : variantLists) {
        if (std::ranges::count(lists, lists.front()) != std::ssize(listVariants(products[id]))) {
            throw std::runtime_error("The variants of " + products[id].code + " differ in their links.");
        }
        links[id] = lists.front();
    }
}

LinkSet listLinks(const MockShop& shop) {
    LinkSet links;
    for (const auto& [seed, targets] : shop.links) {
        for (const int target : targets) {
            links.emplace(seed, target);
        }
    }
    return links;
}

LinkSet subtractLinks(const LinkSet& left, const LinkSet& right) {
    LinkSet difference;
    std::ranges::set_difference(left, right, std::inserter(difference, difference.end()));
    return difference;
}

} // namespace goeswith
