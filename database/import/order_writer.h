#pragma once

#include "database/import/item_writer.h"
#include "database/import/order_line_matcher.h"
#include "database/stores/history_store.h"

namespace goeswith {

/// Whether an order status or an event name denotes a sale that was cancelled, refunded or never completed.
bool isVoidStatus(std::string_view status);

/// Collects the orders and ratings of one file and stores them. If the workspace has no catalog, it creates order-only
/// items from the lines.
class OrderWriter {
public:
    /// Returns a line's unit price. It is called only when an item is created, and may throw RowError.
    using PriceGetter = std::function<std::optional<double>()>;

    OrderWriter(ImportContext& import, const Table& table);

    /// The record of the order `orderId`; if that is empty, the record of the customer's interactions outside orders.
    /// Only the pseudonym of `customerId` is kept. Throws RowError if both are missing.
    OrderRecord& findOrAddOrder(std::string_view orderId, std::string_view customerId);
    /// Sets the item and the default department of `line`, appends it to `order`, and returns it. Throws RowError if
    /// `identifiers` match no item.
    Interaction addLine(OrderRecord& order, const ProductIdentifiers& identifiers, Interaction line,
                        const PriceGetter& getPrice);
    /// Marks an item as cancelled in `order`, so that its stored lines are removed.
    void cancelLine(OrderRecord& order, const ProductIdentifiers& identifiers);
    /// The index of `name` in the list `settingName` (see `loadNameList`). Appends `name` if it is new.
    std::uint16_t getNameIndex(const char* settingName, std::string_view name);
    /// Merges the records into the stored ones with `InteractionWriter`. Throws InputError if no line was accepted.
    void store();

private:
    struct RecordKey {
        bool isOrder = false;
        /// The order id, or the customer's pseudonym.
        std::string id;

        auto operator<=>(const RecordKey&) const = default;
    };

    struct CachedItem {
        std::int64_t key = 0;
        /// Whether later lines can add nothing to `item`.
        bool isComplete = false;
        Item item;
    };

    std::int64_t resolveKey(const ProductIdentifiers& identifiers, const PriceGetter& getPrice);

    ImportContext& import_;
    const Table& table_;
    std::size_t firstRejectionIndex_;
    bool hasCatalog_;
    OrderLineMatcher matcher_;
    ItemWriter itemWriter_;
    std::unordered_map<std::string, CachedItem> itemCache_;
    std::map<RecordKey, OrderRecord> records_;
    /// The last result of `findOrAddOrder`.
    std::map<RecordKey, OrderRecord>::iterator lastRecord_ = records_.end();
    std::map<std::string, std::vector<std::string>> namesBySetting_;
    /// The department inferred from the file name; 0 until it is needed.
    std::uint16_t defaultDepartment_ = 0;
};

} // namespace goeswith
