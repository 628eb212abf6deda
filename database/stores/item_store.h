#pragma once

#include "core/data/catalog.h"
#include "database/stores/workspace.h"

#include <map>
#include <set>

// The table `items`. An item's key is its permanent row number, starting at 1; its id may change. An item's source is
// the name of the format or platform that last imported it. An order-only item was created from order lines.

namespace goeswith {

/// The source of order-only items.
inline constexpr auto ordersSource = "interactions";

/// The fields of `Item` that an input file may or may not provide.
enum class ItemField { Title, Category, Image, Price, Stock, Rating, Status };
using ItemFields = std::set<ItemField>;

/// The identifying columns of a stored item.
struct ItemRow {
    std::int64_t key = 0;
    std::string id;
    std::string title;
    std::string source;
};

/// Includes merged and retired items.
std::size_t countItems(Workspace& workspace);
/// The highest key, or 0 if there is no item.
std::int64_t getLastItemKey(Workspace& workspace);
/// Empty if there is no item `key`.
std::string findItemId(Workspace& workspace, std::int64_t key);

/// Whether any item is not order-only.
bool hasCatalogItems(Workspace& workspace);
/// Whether the item `key` exists and is not order-only.
bool isCatalogItem(Workspace& workspace, std::int64_t key);

/// Calls `visit` for each item that is neither retired nor merged, in id order.
void forEachActiveItem(Workspace& workspace, const std::function<void(const ItemRow&)>& visit);

using TitleVisitor = std::function<void(std::string_view title, std::int64_t key)>;
/// Calls `visit` for each non-empty title of an item that is not order-only.
void forEachCatalogTitle(Workspace& workspace, const TitleVisitor& visit);
/// Calls `visit` for each title that an import has replaced.
void forEachFormerTitle(Workspace& workspace, const TitleVisitor& visit);

/// The order-only items that are not merged.
std::vector<ItemRow> loadOrderOnlyItems(Workspace& workspace);
/// Merges each item id in `productKeyById` into the item with the given key, and transfers its rules.
void mergeItems(Workspace& workspace, const std::map<std::string, std::int64_t>& productKeyById);
/// Retires the order-only items that are not merged. Returns the ids of those that were not yet retired.
std::vector<std::string> retireOrderOnlyItems(Workspace& workspace);

void storeSplits(Workspace& workspace, const std::map<std::int64_t, DataSplit>& splitByKey);

/// Inserts items, or updates the stored items with the same ids.
class ItemUpserter {
public:
    /// An update changes only `fields` and the attributes. If `isFullCatalog`, it also sets the item's source and
    /// reverses its retirement.
    ItemUpserter(Workspace& workspace, std::string source, const ItemFields& fields, bool isFullCatalog);

    /// Stores `item` with `category` and `image` in place of its own, and returns its key. An attribute with an empty
    /// value is deleted.
    std::int64_t upsert(const Item& item, std::string_view category, std::string_view image);

private:
    std::string source_;
    Statement upsert_;
    Statement selectKey_;
};

/// Inserts items from partial records: an empty field leaves the stored value unchanged.
class PartialItemUpserter {
public:
    explicit PartialItemUpserter(Workspace& workspace);

    /// Stores the id, title, category, image and price of `item` under `key`, and `brand` as an attribute.
    void upsert(std::int64_t key, const Item& item, std::string_view brand);

private:
    Statement upsert_;
};

} // namespace goeswith
