#include "database/stores/table_counts.h"

#include "core/data/history.h"
#include "database/stores/catalog_store.h"

#include <format>
#include <set>

namespace goeswith {
namespace {

constexpr auto tableCountsSetting = "totals";

/// These indexes are optional and not part of the schema version. Creating them after the first import is faster than
/// maintaining them during it.
constexpr auto importIndexesSql = R"(
    CREATE INDEX IF NOT EXISTS items_by_category ON items (category, cluster) WHERE merged_into IS NULL;
    CREATE INDEX IF NOT EXISTS hidden_items ON items (status) WHERE status = 1;
    CREATE INDEX IF NOT EXISTS merged_items ON items (merged_into) WHERE merged_into IS NOT NULL;
    CREATE INDEX IF NOT EXISTS items_from_orders ON items (source) WHERE source = '{}' AND merged_into IS NULL;
    CREATE INDEX IF NOT EXISTS unresolved_links ON shop_links (item) WHERE item IS NULL;
    CREATE INDEX IF NOT EXISTS features_by_length ON imported_features (length(vector)))";

/// The distinct non-empty values of `column` among unmerged items that satisfy `condition`. Uses a skip scan if the
/// index exists.
std::vector<std::string> selectDistinctValues(Connection& connection, std::string_view column,
                                              std::string_view condition) {
    const bool isIndexed =
        connection.queryInteger("SELECT count(*) FROM sqlite_schema WHERE name = 'items_by_category'") > 0;
    const std::string fromClause = std::format("FROM items WHERE merged_into IS NULL AND {}", condition);
    std::vector<std::string> values;
    for (Statement row = connection.prepare(
             isIndexed ? std::format("WITH RECURSIVE found (value) AS (SELECT '' UNION ALL SELECT (SELECT min({0}) {1} "
                                     "AND {0} > value) FROM found WHERE value IS NOT NULL) "
                                     "SELECT value FROM found WHERE value != ''",
                                     column, fromClause)
                       : std::format("SELECT DISTINCT {0} {1} AND {0} != ''", column, fromClause));
         row.step();) {
        values.push_back(row.getText(0));
    }
    return values;
}

std::size_t countCategories(Workspace& workspace) {
    const CategoryPlan plan = loadCategoryPlan(workspace);
    std::set<std::string> categories;
    for (const auto& names :
         {loadCategoryNames(workspace), selectDistinctValues(workspace.getConnection(), "cluster", "category = ''")}) {
        for (const std::string& name : names) {
            categories.insert(plan.resolveCategory(name));
        }
    }
    categories.erase("");
    return categories.size();
}

} // namespace

ImportReport countWorkspaceContents(Workspace& workspace) {
    Connection& connection = workspace.getConnection();
    connection.execute(std::format(importIndexesSql, ordersSource));
    const auto queryCount = [&](const std::string& expression) {
        return static_cast<std::size_t>(connection.queryInteger("SELECT " + expression));
    };
    const Json cachedCounts = workspace.getSetting(tableCountsSetting);
    Json newCounts;
    const auto getCachedCount = [&](const std::string& expression, const std::vector<std::string>& tables) {
        const bool isCacheValid =
            cachedCounts.contains(expression) &&
            std::ranges::none_of(tables, [&](const std::string& table) { return connection.hasWritten(table); });
        return (newCounts[expression] =
                    isCacheValid ? cachedCounts.at(expression).get<std::size_t>() : queryCount(expression))
            .get<std::size_t>();
    };
    ImportReport report{
        .items = queryCount("max(key) FROM items") - queryCount("count(*) FROM items WHERE merged_into IS NOT NULL"),
        .categories = countCategories(workspace),
        .pairs = getCachedCount("count(*) FROM pairs", {"pairs"}),
        .sets = getCachedCount("count(DISTINCT set_id) FROM set_members", {"set_members"}),
        .features = getCachedCount("count(*) FROM imported_features", {"imported_features"}),
        .orders = getCachedCount("count(*) FROM visits WHERE is_order = 1", {"visits"}),
        .customers = getCachedCount(
            "count(*) FROM (SELECT customer FROM visits WHERE customer != '' UNION SELECT id FROM customers)",
            {"visits", "customers"}),
        .interactions = getCachedCount("sum(length(lines)) FROM visits", {"visits"}) / sizeof(Interaction),
        .impressions = getCachedCount("count(*) FROM impressions", {"impressions"}),
        .links = getCachedCount("count(*) FROM shop_links WHERE item IS NOT NULL", {"shop_links"}),
        .hidden = queryCount("count(*) FROM items WHERE status = 1 AND NOT is_retired")};
    workspace.setSetting(tableCountsSetting, newCounts);
    return report;
}

void invalidateTableCounts(Workspace& workspace) {
    workspace.setSetting(tableCountsSetting, {});
}

std::vector<std::string> loadCategoryNames(Workspace& workspace) {
    return selectDistinctValues(workspace.getConnection(), "category", "1");
}

} // namespace goeswith
