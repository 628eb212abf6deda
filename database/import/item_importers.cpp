#include "core/util/error.h"
#include "core/util/strings.h"
#include "database/formats/number_column.h"
#include "database/import/builtin_formats.h"
#include "database/import/item_writer.h"
#include "database/import/personal_columns.h"

#include <format>

namespace goeswith {
namespace {

/// Detects tables that are not imported as items even if the user names that format.
std::optional<TableMismatch> findNonCatalogMismatch(const Table& table) {
    std::vector<std::string> normalizedHeader;
    std::ranges::transform(table.getHeader(), std::back_inserter(normalizedHeader), normalizeColumnName);
    const auto hasAny = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::find_first_of(normalizedHeader, names) != normalizedHeader.end();
    };
    // The output of the commands recommend, complete and search.
    const std::string header = joinStrings(normalizedHeader, ",");
    if (hasAny({"seedid"}) || header == "category,itemid,title,price" || header == "rank,itemid,category,title") {
        return TableMismatch::Recommendations;
    }
    const bool hasPersonColumns = hasCustomerColumns(table) || hasAny({"email", "emailaddress"});
    if (hasPersonColumns && !hasOrderColumns(table) &&
        !hasAny({"category", "price", "image", "stock", "sku", "itemid", "productid", "productname"})) {
        return TableMismatch::Customers;
    }
    return std::nullopt;
}

std::optional<TableMismatch> findItemsMismatch(const Table& table) {
    return hasOrderColumns(table) ? TableMismatch::OrderLines : findNonCatalogMismatch(table);
}

void importItems(ImportContext& import, const Table& table) {
    if (const auto mismatch = findNonCatalogMismatch(table)) {
        throw InputError(std::format("{}: {}", table.getFile().string(), describeMismatch(*mismatch)));
    }
    // In a table of order lines, products repeat, and a column "Name" may hold the customer's name.
    const bool isOrderTable = hasOrderColumns(table) || hasCustomerColumns(table);
    const auto idColumn = table.findColumn("id");
    auto title = table.findColumn("title");
    if (isOrderTable && title && normalizeColumnName(table.getHeader()[*title]) == "name") {
        title.reset();
    }
    const auto category = table.findColumn("category");
    const auto image = table.findColumn("image");
    const NumberColumn prices(table, "price");
    const NumberColumn stocks(table, "stock", &prices);
    const NumberColumn ratings(table, "rating", &prices);
    AttributeColumns attributeColumns = selectProductAttributes(import, table);
    ItemFields fields = findPresentFields(table, {{ItemField::Category, {"category"}},
                                                  {ItemField::Image, {"image"}},
                                                  {ItemField::Price, {"price"}},
                                                  {ItemField::Stock, {"stock"}},
                                                  {ItemField::Rating, {"rating"}}});
    if (title) {
        fields.insert(ItemField::Title);
    }
    // When the output of "goeswith list items" is imported, its hidden and retired items must not become offered.
    Table::Column status;
    if (joinStrings(table.getHeader(), ",") == "id,title,category,price,stock,status,image") {
        status = std::ranges::find(table.getHeader(), "status") - table.getHeader().begin();
        attributeColumns.clear();
        fields.insert(ItemField::Status);
    }
    ItemWriter writer(import, "items", fields, table.getDirectory());
    std::unordered_map<std::string_view, std::size_t> firstRowById;
    const std::size_t firstRejectionIndex = import.rejections.size();
    table.forEachRow(import.rejections, [&](std::size_t row) {
        const std::string_view id = table.getCell(row, idColumn);
        import.itemIdByRow.emplace_back(id);
        if (id.empty()) {
            throw RowError("The id is empty.");
        }
        if (table.getCell(row, title).empty() && table.getCell(row, category).empty() && isTotalLabel(id)) {
            throw RowError("The row is a total, not an item.");
        }
        if (const auto firstRow = firstRowById.find(id); firstRow != firstRowById.end()) {
            if (!isOrderTable && table.getCells(firstRow->second) != table.getCells(row)) {
                throw RowError(std::format("The id \"{}\" is already in row {}, with other values.", truncateText(id),
                                           firstRow->second + 1));
            }
            return;
        }
        const bool isHidden = table.getCell(row, status) == "hidden" || table.getCell(row, status) == "retired";
        Item item{.id = std::string(id),
                  .title = table.getText(row, title),
                  .category = table.getText(row, category),
                  .image = table.getText(row, image),
                  .price = prices.getNonNegativeValue(row),
                  .stock = stocks.getValue(row),
                  .rating = ratings.getValue(row),
                  .status = isHidden ? ItemStatus::Hidden : ItemStatus::Offered};
        for (const auto& [column, name] : attributeColumns) {
            item.attributes.push_back({.name = name, .value = table.getText(row, column)});
        }
        writer.write(item);
        firstRowById.emplace(id, row);
    });
    // A product whose row is rejected is not reported as missing.
    for (const RejectedRow& rejection : std::span(import.rejections).subspan(firstRejectionIndex)) {
        if (const auto key = rejection.row <= table.getRowCount()
                                 ? import.keys.find(table.getCell(rejection.row - 1, idColumn))
                                 : std::nullopt) {
            import.importedItemKeys.insert(*key);
        }
    }
}

} // namespace

ImportFormat makeItemsFormat() {
    return {.name = "items",
            .label = "products",
            .columns = {{"id", true, {"item_id", "product_id", "sku", "movie_id"}},
                        {"title", false, {"name", "product_name"}},
                        {"category"},
                        {"image", false, {"photo", "image_url", "image_path", "image_link"}},
                        {"price"},
                        {"stock"},
                        {"rating"}},
            .signatures = {{"id", "title"}, {"id", "category"}, {"id", "image"}},
            .read = importItems,
            .hasProducts = true,
            .findMismatch = findItemsMismatch};
}

void importImageDirectory(ImportContext& import, const Path& directory) {
    static const std::set<std::string> imageExtensions{".jpg", ".jpeg", ".png", ".webp",
                                                       ".tif", ".tiff", ".bmp", ".avif"};
    std::set<Path> images;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(
             directory, std::filesystem::directory_options::skip_permission_denied)) {
        const Path relativePath = entry.path().lexically_relative(directory);
        const bool isHidden =
            std::ranges::any_of(relativePath, [](const Path& part) { return part.string().starts_with('.'); });
        if (!isHidden && entry.is_regular_file() &&
            imageExtensions.contains(toLowerCase(relativePath.extension().string()))) {
            images.insert(relativePath);
        }
    }
    if (images.empty()) {
        throw InputError(directory.string() +
                         ": The directory contains no images. To import a table, specify its file.");
    }
    ItemWriter writer(import, "photos", {ItemField::Category, ItemField::Image}, directory);
    std::set<std::string> usedIds;
    for (const Path& image : images) {
        const std::string stemPath = Path(image).replace_extension().generic_string();
        writer.write({.id = usedIds.insert(stemPath).second ? stemPath : image.generic_string(),
                      .title = joinStrings(splitString(image.stem().string(), "_- "), " "),
                      .category = joinStrings(splitString(image.parent_path().generic_string(), "/"), " > "),
                      .image = image.generic_string()});
    }
}

} // namespace goeswith
