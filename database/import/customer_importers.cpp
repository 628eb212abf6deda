#include "core/data/privacy.h"
#include "core/util/strings.h"
#include "database/formats/number_column.h"
#include "database/import/builtin_formats.h"
#include "database/import/personal_columns.h"
#include "database/stores/history_store.h"

#include <format>

namespace goeswith {
namespace {

std::optional<TableMismatch> findCustomersMismatch(const Table& table) {
    const bool hasSkuColumn = std::ranges::any_of(
        table.getHeader(), [](const std::string& name) { return std::ranges::contains(splitColumnName(name), "sku"); });
    return hasSkuColumn || hasOrderColumns(table) ? std::optional(TableMismatch::OrderLines) : std::nullopt;
}

void importCustomers(ImportContext& import, const Table& table) {
    const AttributeColumns columns = selectCustomerAttributes(import, table);
    CustomerWriter writer(import.workspace);
    table.forEachRow(import.rejections, [&](std::size_t row) {
        if (isPlaceholder(table.getField(row, "customer_id")) || isTotalLabel(table.getField(row, "customer_id"))) {
            throw RowError("The row has no valid customer_id.");
        }
        Json attributes = Json::object();
        for (const auto& [column, name] : columns) {
            attributes[name] = isPlaceholder(table.getCell(row, column)) ? Json() : Json(table.getCell(row, column));
        }
        writer.write(import.customerIds.addCustomer(table.getField(row, "customer_id")), attributes);
    });
}

bool parseClick(std::string_view cell) {
    const std::string lowerCell = toLowerCase(cell);
    if (lowerCell == "true" || lowerCell == "yes") {
        return true;
    }
    if (lowerCell == "false" || lowerCell == "no") {
        return false;
    }
    const auto number = parseNumber(lowerCell);
    if (number != 0 && number != 1) {
        throw RowError(std::format("The click \"{}\" is not 0 or 1.", truncateText(cell)));
    }
    return number == 1;
}

void importImpressions(ImportContext& import, const Table& table) {
    const NumberColumn propensities(table, "propensity");
    ImpressionWriter writer(import.workspace);
    table.forEachRow(import.rejections, [&](std::size_t row) {
        const auto propensity = propensities.getValue(row);
        if (table.getField(row, "item_id").empty()) {
            throw RowError("The item_id is empty.");
        }
        if (propensity && (propensity <= 0 || propensity > 1)) {
            throw RowError(std::format("The propensity {} is not in (0, 1].", *propensity));
        }
        writer.write({.itemId = std::string(table.getField(row, "item_id")),
                      .clicked = parseClick(table.getField(row, "click")),
                      .propensity = propensity});
    });
}

} // namespace

ImportFormat makeCustomersFormat() {
    return {.name = "customers",
            .label = "customers",
            .columns = {{"customer_id", true, {"user_id", "uid", "user", "customer", "client_id"}}},
            .signatures = {{"customer_id"}},
            .read = importCustomers,
            .findMismatch = findCustomersMismatch};
}

ImportFormat makeImpressionsFormat() {
    return {.name = "impressions",
            .label = "logged impressions",
            .columns = {{"item_id", true, {"product_id", "sku", "item", "arm"}},
                        {"click", true, {"clicked", "reward"}},
                        {"propensity", false, {"propensity_score"}}},
            .signatures = {{"item_id", "click"}},
            .read = importImpressions};
}

} // namespace goeswith
