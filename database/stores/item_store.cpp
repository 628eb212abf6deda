#include "database/stores/item_store.h"

#include "database/stores/alias_store.h"
#include "database/stores/edit_store.h"

#include <format>
#include <utility>

namespace goeswith {
namespace {

const char* getColumnName(ItemField field) {
    switch (field) {
    case ItemField::Title:
        return "title";
    case ItemField::Category:
        return "category";
    case ItemField::Image:
        return "image";
    case ItemField::Price:
        return "price";
    case ItemField::Stock:
        return "stock";
    case ItemField::Rating:
        return "rating";
    case ItemField::Status:
        return "status";
    }
    std::unreachable();
}

std::string makeItemUpsertSql(const ItemFields& fields, bool isFullCatalog) {
    std::string assignments = "merged_into = NULL, ";
    for (const ItemField field : fields) {
        assignments += std::format("{0} = excluded.{0}, ", getColumnName(field));
    }
    if (isFullCatalog) {
        assignments += "source = ?11, is_retired = 0, ";
    }
    return "INSERT INTO items (id, title, category, image, price, stock, rating, attributes, part, status, source) "
           "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, json_patch('{}', ?8), ?9, ?10, ?11) ON CONFLICT (id) DO UPDATE SET " +
           assignments + "attributes = json_patch(attributes, ?8)";
}

/// `row` has the columns key, id, title and source.
ItemRow readItemRow(const Statement& row) {
    return {.key = row.getInteger(0), .id = row.getText(1), .title = row.getText(2), .source = row.getText(3)};
}

} // namespace

std::size_t countItems(Workspace& workspace) {
    return workspace.getConnection().queryInteger("SELECT count(*) FROM items");
}

std::int64_t getLastItemKey(Workspace& workspace) {
    return workspace.getConnection().queryInteger("SELECT max(key) FROM items");
}

std::string findItemId(Workspace& workspace, std::int64_t key) {
    Statement row = workspace.getConnection().prepare("SELECT id FROM items WHERE key = ?", key);
    return row.step() ? row.getText(0) : "";
}

bool hasCatalogItems(Workspace& workspace) {
    return workspace.getConnection().queryInteger("SELECT EXISTS (SELECT 1 FROM items WHERE source != ?)",
                                                  ordersSource) != 0;
}

bool isCatalogItem(Workspace& workspace, std::int64_t key) {
    return workspace.getConnection().queryInteger("SELECT source != ? FROM items WHERE key = ?", ordersSource, key) !=
           0;
}

void forEachActiveItem(Workspace& workspace, const std::function<void(const ItemRow&)>& visit) {
    Statement row = workspace.getConnection().prepare(
        "SELECT key, id, title, source FROM items WHERE NOT is_retired AND merged_into IS NULL ORDER BY id");
    while (row.step()) {
        visit(readItemRow(row));
    }
}

void forEachCatalogTitle(Workspace& workspace, const TitleVisitor& visit) {
    Statement row = workspace.getConnection().prepare("SELECT title, key FROM items WHERE title != '' AND source != ?",
                                                      ordersSource);
    while (row.step()) {
        visit(row.getView(0), row.getInteger(1));
    }
}

void forEachFormerTitle(Workspace& workspace, const TitleVisitor& visit) {
    Statement row = workspace.getConnection().prepare("SELECT alias, item FROM item_aliases WHERE kind = ?",
                                                      std::to_underlying(AliasKind::Title));
    while (row.step()) {
        visit(row.getView(0), row.getInteger(1));
    }
}

std::vector<ItemRow> loadOrderOnlyItems(Workspace& workspace) {
    std::vector<ItemRow> items;
    Statement row = workspace.getConnection().prepare(
        "SELECT key, id, title, source FROM items WHERE source = ? AND merged_into IS NULL", ordersSource);
    while (row.step()) {
        items.push_back(readItemRow(row));
    }
    return items;
}

void mergeItems(Workspace& workspace, const std::map<std::string, std::int64_t>& productKeyById) {
    Statement update = workspace.getConnection().prepare("UPDATE items SET merged_into = ? WHERE id = ?");
    std::map<std::string, std::string> productIdByMergedId;
    for (const auto& [id, productKey] : productKeyById) {
        update.bindAll(productKey, id).step();
        if (std::string productId = findItemId(workspace, productKey); !productId.empty()) {
            productIdByMergedId[id] = std::move(productId);
        }
    }
    renameItemsInRules(workspace, productIdByMergedId);
}

std::vector<std::string> retireOrderOnlyItems(Workspace& workspace) {
    std::vector<std::string> ids;
    Statement row = workspace.getConnection().prepare(
        "UPDATE items SET is_retired = 1 WHERE source = ? AND merged_into IS NULL AND NOT is_retired RETURNING id",
        ordersSource);
    while (row.step()) {
        ids.push_back(row.getText(0));
    }
    return ids;
}

void storeSplits(Workspace& workspace, const std::map<std::int64_t, DataSplit>& splitByKey) {
    Statement update = workspace.getConnection().prepare("UPDATE items SET part = ? WHERE key = ?");
    for (const auto& [key, split] : splitByKey) {
        update.bindAll(static_cast<int>(split), key).step();
    }
}

ItemUpserter::ItemUpserter(Workspace& workspace, std::string source, const ItemFields& fields, bool isFullCatalog)
    : source_(std::move(source)), upsert_(workspace.getConnection().prepare(makeItemUpsertSql(fields, isFullCatalog))),
      selectKey_(workspace.getConnection().prepare("SELECT key FROM items WHERE id = ?")) {}

std::int64_t ItemUpserter::upsert(const Item& item, std::string_view category, std::string_view image) {
    Json attributes = Json::object();
    for (const auto& [name, value] : item.attributes) {
        attributes[name] = value.empty() ? Json() : Json(value);
    }
    upsert_
        .bindAll(item.id, item.title, category, image, item.price, item.stock, item.rating,
                 attributes.dump(-1, ' ', false, Json::error_handler_t::replace),
                 static_cast<int>(getDefaultSplit(item.id)), static_cast<int>(item.status), source_)
        .step();
    selectKey_.bindAll(item.id).step();
    return selectKey_.getInteger(0);
}

PartialItemUpserter::PartialItemUpserter(Workspace& workspace)
    : upsert_(workspace.getConnection().prepare(
          "INSERT INTO items (key, id, title, category, image, price, attributes, part) "
          "VALUES (?1, ?2, ?3, ?4, ?5, ?6, json_patch('{}', json_object('brand', nullif(?7, ''))), ?8) "
          "ON CONFLICT DO UPDATE SET title = iif(?3 = '', title, ?3), category = iif(?4 = '', category, ?4), "
          "image = iif(?5 = '', image, ?5), price = coalesce(?6, price), "
          "attributes = json_patch(attributes, excluded.attributes)")) {}

void PartialItemUpserter::upsert(std::int64_t key, const Item& item, std::string_view brand) {
    upsert_
        .bindAll(key, item.id, item.title, item.category, item.image, item.price, brand,
                 static_cast<int>(getDefaultSplit(item.id)))
        .step();
}

} // namespace goeswith
