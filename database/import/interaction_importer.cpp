#include "core/util/error.h"
#include "core/util/strings.h"
#include "database/formats/number_column.h"
#include "database/formats/time_column.h"
#include "database/import/builtin_formats.h"
#include "database/import/order_writer.h"

#include <cmath>
#include <format>

namespace goeswith {
namespace {

/// A column with ratings on an additional criterion.
struct CriterionColumn {
    std::string name;
    NumberColumn ratings;
};

/// The unbound columns in which over 98% of the non-empty cells are numbers between 0 and the highest of `ratings`.
std::vector<CriterionColumn> findCriterionColumns(const Table& table, const NumberColumn& ratings) {
    const auto unboundColumns = table.getUnboundColumns();
    if (!table.hasColumn("rating") || unboundColumns.empty()) {
        return {};
    }
    std::vector<RejectedRow> ignoredRejections;
    double maxRating = 0;
    table.forEachRow(ignoredRejections,
                     [&](std::size_t row) { maxRating = std::max(maxRating, ratings.getValue(row).value_or(0)); });
    std::vector<CriterionColumn> criteria;
    for (const Table::UnboundColumn& column : unboundColumns) {
        const NumberColumn values(table, column.index, column.attributeName);
        std::size_t inRangeCount = 0;
        std::size_t filledCount = 0;
        table.forEachRow(ignoredRejections, [&](std::size_t row) {
            filledCount += isPlaceholder(table.getCell(row, column.index)) ? 0 : 1;
            std::vector<RejectedRow> nonNumericRows;
            table.tryRow(row, nonNumericRows, [&] {
                const auto value = values.getValue(row);
                inRangeCount += value >= 0.0 && value <= maxRating ? 1 : 0;
            });
        });
        if (inRangeCount * 100 > filledCount * 98) {
            criteria.push_back({.name = column.attributeName, .ratings = values});
        }
    }
    return criteria;
}

/// Whether the lower-case `eventName` denotes interest without a purchase.
bool isBrowsingEvent(const std::string& eventName) {
    return eventName != "review" &&
           std::ranges::any_of(std::array{"view", "click", "cart", "wish"},
                               [&](const char* keyword) { return eventName.contains(keyword); });
}

void importInteractions(ImportContext& import, const Table& table) {
    const auto orderColumn = table.findColumn("order_id");
    const auto customerColumn = table.findColumn("customer_id");
    if (!orderColumn && !customerColumn) {
        throw InputError(std::format("{}: The table has neither customer_id nor order_id. Its columns are: {}. Map one "
                                     "with --column customer_id=THEIRS.",
                                     table.getFile().string(),
                                     truncateText(joinStrings(table.getHeader(), ", "), 300)));
    }
    const auto itemColumn = table.findColumn("item_id");
    const auto titleColumn = table.findColumn("title");
    const auto categoryColumn = table.findColumn("category");
    const auto eventColumn = table.findColumn("event");
    const auto departmentColumn = table.findColumn("department");
    const auto timeColumn = table.findColumn("time");
    const NumberColumn ratings(table, "rating");
    const NumberColumn prices(table, "price");
    const NumberColumn quantities(table, "quantity", &prices);
    const std::vector<CriterionColumn> criteria = findCriterionColumns(table, ratings);
    TimeColumn times(table, "time");
    OrderWriter orderWriter(import, table);
    std::optional<std::size_t> lastOrderRow;
    table.forEachRow(import.rejections, [&](std::size_t row) {
        // Some exports fill the order-level cells only in an order's first row.
        const bool continuesOrder =
            lastOrderRow && !isTotalLabel(table.getCell(row, itemColumn)) &&
            std::ranges::all_of(std::array{orderColumn, customerColumn, timeColumn, eventColumn},
                                [&](Table::Column column) { return table.getCell(row, column).empty(); });
        const std::size_t orderRow = continuesOrder ? *lastOrderRow : row;
        lastOrderRow = table.getCell(orderRow, orderColumn).empty() ? std::nullopt : std::optional(orderRow);
        Interaction line{.time = times.getValue(orderRow),
                         .rating = static_cast<float>(ratings.getValue(row).value_or(NAN)),
                         .quantity = static_cast<float>(quantities.getValue(row).value_or(1))};
        if (std::isinf(line.rating) || std::isinf(line.quantity)) {
            throw RowError("The rating or the quantity is too large.");
        }
        OrderRecord& order =
            orderWriter.findOrAddOrder(table.getCell(orderRow, orderColumn), table.getCell(orderRow, customerColumn));
        if (const std::string eventName = toLowerCase(table.getCell(orderRow, eventColumn)); isVoidStatus(eventName)) {
            line.quantity = -std::abs(line.quantity);
        } else if (isBrowsingEvent(eventName)) {
            line.quantity = 0;
        }
        if (const std::string_view department = table.getCell(row, departmentColumn); !department.empty()) {
            line.department = orderWriter.getNameIndex(departmentsSetting, department);
        }
        const ProductIdentifiers identifiers{.code = table.getCell(row, itemColumn),
                                             .title = table.getCell(row, titleColumn),
                                             .category = table.getCell(row, categoryColumn)};
        line = orderWriter.addLine(order, identifiers, line, [&] { return prices.getValue(row); });
        for (const CriterionColumn& criterion : criteria) {
            if (const auto rating = criterion.ratings.getValue(row)) {
                line.rating = static_cast<float>(*rating);
                line.criterion = orderWriter.getNameIndex(criteriaSetting, criterion.name);
                order.lines.push_back(line);
            }
        }
    });
    orderWriter.store();
}

} // namespace

ImportFormat makeInteractionsFormat() {
    return {.name = "interactions",
            .label = "orders or ratings",
            .columns =
                {{"item_id", true, {"product_id", "sku", "stock_code", "movie_id", "item", "asin", "product"}},
                 {"order_id", false, {"invoice_no", "invoice", "order", "order_number", "basket_id", "transaction_id"}},
                 {"customer_id", false, {"user_id", "uid", "user", "customer", "client_id", "email", "customer_email"}},
                 {"time", false, {"timestamp", "date", "invoice_date", "order_date", "created_at"}},
                 {"quantity", false, {"qty"}},
                 {"rating"},
                 {"event", false, {"status", "order_status", "event_type"}},
                 {"department"},
                 {"category"},
                 {"title", false, {"description", "product_name"}},
                 {"price", false, {"unit_price"}}},
            .signatures = {{"item_id", "order_id"}, {"item_id", "customer_id"}},
            .read = importInteractions};
}

} // namespace goeswith
