#pragma once

#include "core/data/history.h"
#include "core/data/impression.h"
#include "database/stores/workspace.h"

#include <unordered_map>

namespace goeswith {

/// The settings that hold the names for the indices `Interaction::department` and `Interaction::criterion`.
inline constexpr auto departmentsSetting = "departments";
inline constexpr auto criteriaSetting = "criteria";
/// Loads `departmentsSetting` or `criteriaSetting`. The list has at least the default name at index 0.
std::vector<std::string> loadNameList(Workspace& workspace, const char* settingName);

/// An order, or all interactions of one customer outside orders: one row of the table `visits`.
struct OrderRecord {
    /// The customer's pseudonym; empty for a guest.
    std::string customer;
    /// `Interaction::item` holds item keys, not catalog indices.
    std::vector<Interaction> lines;
    /// Cancelled or refunded in full.
    bool isVoid = false;
    /// The keys of the items whose lines are marked as cancelled.
    std::vector<ItemIndex> cancelledItems;
};

/// Merges imported orders and ratings into the table `visits`.
class InteractionWriter {
public:
    explicit InteractionWriter(Workspace& workspace);

    enum class Outcome {
        Stored,
        /// A different order has the same id, so this one is stored with a suffix, as in "id (2)".
        Renumbered,
        /// The stored order was void, and this one is not.
        Revived
    };

    /// Inserts `order`, or updates the stored order `id` if their times, customers and items show that they are the
    /// same. Unless `order` is void, stored lines of items that it does not contain are kept.
    Outcome storeOrder(const std::string& id, const OrderRecord& order);
    /// Adds interactions that belong to no order. They replace stored ones with the same item, criterion and time.
    void storeInteractionsWithoutOrder(std::string_view customer, std::vector<Interaction> lines);

private:
    std::optional<OrderRecord> findRecord(bool isOrder, std::string_view id);

    Statement upsert_;
    Statement select_;
    bool wasEmpty_;
    std::unordered_map<ItemIndex, ItemIndex> productKeyByMergedKey_;
};

/// Merges customer attributes into the table `customers`.
class CustomerWriter {
public:
    explicit CustomerWriter(Workspace& workspace);

    /// `attributes` is a JSON object of strings, in which null deletes a stored attribute.
    void write(std::string_view pseudonym, const Json& attributes);

private:
    Statement upsert_;
};

/// Replaces the impression log. The constructor deletes the stored one.
class ImpressionWriter {
public:
    explicit ImpressionWriter(Workspace& workspace);

    void write(const Impression& impression);

private:
    Statement insert_;
};

/// Loads all interactions. `indexByKey` maps item keys to catalog indices. Appends each order to `baskets` and
/// `sources`.
InteractionHistory loadHistory(Workspace& workspace, std::span<const ItemIndex> indexByKey, SparseMatrix& baskets,
                               std::vector<BasketSource>& sources);

/// Calls `consume` for each line that counts as a purchase. `orderId` is empty for a line outside orders.
void forEachPurchase(Workspace& workspace, const Catalog& catalog,
                     const std::function<void(const std::string& orderId, const Interaction& line)>& consume);

/// Loads the impressions in the order in which they were logged.
std::vector<Impression> loadImpressions(Workspace& workspace);

} // namespace goeswith
