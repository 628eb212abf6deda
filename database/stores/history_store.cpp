#include "database/stores/history_store.h"

#include "database/stores/catalog_store.h"

#include <algorithm>
#include <format>
#include <numeric>
#include <ranges>

namespace goeswith {
namespace {

static_assert(sizeof(Interaction) == 24 && std::endian::native == std::endian::little);

std::vector<Interaction> decodeInteractions(std::string_view bytes) {
    std::vector<Interaction> lines(bytes.size() / sizeof(Interaction));
    bytes.copy(reinterpret_cast<char*>(lines.data()), lines.size() * sizeof(Interaction));
    return lines;
}

/// The customers in the table `customers` or in `groupCustomerIds`, sorted by number and id.
std::vector<Customer> loadCustomers(Workspace& workspace, const std::vector<std::string>& groupCustomerIds) {
    std::unordered_map<std::string, Customer> customerById;
    for (Statement row = workspace.getConnection().prepare("SELECT id, attributes FROM customers"); row.step();) {
        customerById[row.getText(0)].attributes = parseAttributes(row.getView(1));
    }
    for (const std::string& customerId : groupCustomerIds) {
        if (!customerId.empty()) {
            customerById.try_emplace(customerId);
        }
    }
    for (Statement row = workspace.getConnection().prepare("SELECT id, number FROM customer_numbers"); row.step();) {
        if (const auto found = customerById.find(row.getText(0)); found != customerById.end()) {
            found->second.number = row.getInteger(1);
        }
    }
    std::vector<Customer> customers;
    customers.reserve(customerById.size());
    for (auto& [id, customer] : customerById) {
        customers.emplace_back(std::move(customer)).id = id;
    }
    std::ranges::sort(customers, {}, [](const Customer& customer) { return std::tie(customer.number, customer.id); });
    return customers;
}

/// The constructor arguments of `InteractionHistory`.
struct StoredInteractions {
    std::vector<Customer> customers;
    std::vector<Interaction> lines;
    std::vector<InteractionGroup> groups;
};

StoredInteractions loadInteractions(Workspace& workspace, std::span<const ItemIndex> indexByKey) {
    StoredInteractions stored;
    auto& [customers, lines, groups] = stored;
    std::vector<std::string> groupCustomerIds;
    Statement row = workspace.getConnection().prepare(
        "SELECT customer, is_order, length(lines), id FROM visits ORDER BY is_order, id");
    while (row.step()) {
        groupCustomerIds.push_back(row.getText(0));
        groups.push_back({.isOrder = row.getInteger(1) != 0, .count = row.getInteger(2) / sizeof(Interaction)});
        groups.back().orderId = groups.back().isOrder ? row.getText(3) : "";
    }
    customers = loadCustomers(workspace, groupCustomerIds);
    std::unordered_map<std::string_view, CustomerIndex> customerIndices{{"", noCustomer}};
    for (const auto [index, customer] : std::views::enumerate(customers)) {
        customerIndices.emplace(customer.id, index);
    }
    const std::size_t criterionCount = loadNameList(workspace, criteriaSetting).size();
    const std::size_t departmentCount = loadNameList(workspace, departmentsSetting).size();
    // The offset of each customer's lines. Guests share the last slot.
    std::vector<std::size_t> offsets(customers.size() + 2);
    const auto getSlot = [&](const InteractionGroup& group) {
        return group.customer == noCustomer ? stored.customers.size() : group.customer;
    };
    for (const auto& [group, customerId] : std::views::zip(groups, groupCustomerIds)) {
        group.customer = customerIndices.at(customerId);
        offsets[getSlot(group) + 1] += group.count;
    }
    std::partial_sum(offsets.begin(), offsets.end(), offsets.begin());
    lines.resize(offsets.back());
    row = workspace.getConnection().prepare("SELECT lines FROM visits ORDER BY is_order, id");
    for (InteractionGroup& group : groups) {
        row.step();
        group.offset = std::exchange(offsets[getSlot(group)], offsets[getSlot(group)] + group.count);
        const auto groupLines = std::span(lines).subspan(group.offset, group.count);
        row.getView(0).copy(reinterpret_cast<char*>(groupLines.data()), groupLines.size_bytes());
        for (Interaction& line : groupLines) {
            if (line.criterion >= criterionCount || line.department >= departmentCount) {
                throw CorruptDatabaseError("The workspace's orders are damaged: a criterion or department index is out "
                                           "of range. Import them again into a new workspace.");
            }
            line.item = getItemIndex(indexByKey, line.item);
        }
    }
    // Groups outside orders are stored by pseudonym, whose order depends on the salt. Sorting by customer removes that
    // dependency.
    std::ranges::sort(groups.begin(), std::ranges::find_if(groups, &InteractionGroup::isOrder), {},
                      &InteractionGroup::customer);
    return stored;
}

std::vector<ItemIndex> getOrderItems(const OrderRecord& order) {
    std::vector<ItemIndex> items = order.cancelledItems;
    items.append_range(order.lines | std::views::transform(&Interaction::item));
    std::ranges::sort(items);
    items.erase(std::ranges::unique(items).begin(), items.end());
    return items;
}

/// Distinguishes a re-imported order from another shop's order with the same id.
bool isSameOrder(const OrderRecord& stored, const OrderRecord& incoming) {
    constexpr std::int64_t maxTimeZoneSeconds = 26 * 3600;
    const bool hasCustomers = !stored.customer.empty() && !incoming.customer.empty();
    const bool differsInCustomer = hasCustomers && stored.customer != incoming.customer;
    if (stored.lines.empty() || incoming.lines.empty()) {
        return !differsInCustomer;
    }
    const bool hasTimes = stored.lines.front().time != 0 && incoming.lines.front().time != 0;
    const std::int64_t timeDifference =
        hasTimes ? std::abs(stored.lines.front().time - incoming.lines.front().time) : 0;
    if (timeDifference > maxTimeZoneSeconds || (differsInCustomer && timeDifference > 0)) {
        return false;
    }
    const std::vector<ItemIndex> storedItems = getOrderItems(stored);
    const std::vector<ItemIndex> incomingItems = getOrderItems(incoming);
    if (differsInCustomer || timeDifference > 0) {
        return std::ranges::includes(storedItems, incomingItems) || std::ranges::includes(incomingItems, storedItems);
    }
    return (hasCustomers && hasTimes) || std::ranges::find_first_of(storedItems, incomingItems) != storedItems.end();
}

} // namespace

std::vector<std::string> loadNameList(Workspace& workspace, const char* settingName) {
    const Json stored = workspace.getSetting(settingName);
    return stored.is_array()
               ? stored.get<std::vector<std::string>>()
               : std::vector<std::string>{settingName == std::string_view(criteriaSetting) ? "overall" : ""};
}

InteractionWriter::InteractionWriter(Workspace& workspace)
    : upsert_(workspace.getConnection().prepare(
          "INSERT INTO visits VALUES (?1, ?2, ?3, ?4) ON CONFLICT DO UPDATE SET customer = ?3, lines = ?4")),
      select_(workspace.getConnection().prepare("SELECT customer, lines FROM visits WHERE is_order = ? AND id = ?")),
      wasEmpty_(workspace.getConnection().queryInteger("SELECT EXISTS (SELECT 1 FROM visits)") == 0) {
    for (Statement row =
             workspace.getConnection().prepare("SELECT key, merged_into FROM items WHERE merged_into IS NOT NULL");
         row.step();) {
        productKeyByMergedKey_.emplace(row.getInteger(0), row.getInteger(1));
    }
}

std::optional<OrderRecord> InteractionWriter::findRecord(bool isOrder, std::string_view id) {
    std::optional<OrderRecord> record;
    for (select_.bindAll(isOrder, id); !wasEmpty_ && select_.step();) {
        record = OrderRecord{.customer = select_.getText(0), .lines = decodeInteractions(select_.getView(1))};
        for (Interaction& line : record->lines) {
            const auto merged = productKeyByMergedKey_.find(line.item);
            line.item = merged == productKeyByMergedKey_.end() ? line.item : merged->second;
        }
    }
    return record;
}

InteractionWriter::Outcome InteractionWriter::storeOrder(const std::string& id, const OrderRecord& order) {
    std::string storedId;
    std::optional<OrderRecord> stored;
    for (int number = 1;; ++number) {
        std::string candidateId = number == 1 ? id : std::format("{} ({})", id, number);
        std::optional<OrderRecord> candidate = findRecord(true, candidateId);
        if (!candidate) {
            storedId = stored ? storedId : candidateId;
            break;
        }
        // A void order has no lines to compare, so a matching order with lines is preferred.
        if (isSameOrder(*candidate, order) && (!stored || (stored->lines.empty() && !candidate->lines.empty()))) {
            storedId = std::move(candidateId);
            stored = std::move(candidate);
        }
    }
    std::vector<Interaction> lines = order.isVoid ? std::vector<Interaction>() : order.lines;
    if (stored && !order.isVoid) {
        const std::vector<ItemIndex> itemsInOrder = getOrderItems(order);
        std::ranges::copy_if(stored->lines, std::back_inserter(lines), [&](const Interaction& line) {
            return !std::ranges::binary_search(itemsInOrder, line.item);
        });
    }
    upsert_
        .bindAll(1, storedId, stored && order.customer.empty() ? stored->customer : order.customer,
                 std::as_bytes(std::span(lines)))
        .step();
    if (stored) {
        return stored->lines.empty() && !lines.empty() ? Outcome::Revived : Outcome::Stored;
    }
    return storedId == id ? Outcome::Stored : Outcome::Renumbered;
}

void InteractionWriter::storeInteractionsWithoutOrder(std::string_view customer, std::vector<Interaction> lines) {
    const auto getSortKey = [](const Interaction& line) { return std::tuple(line.time, line.item, line.criterion); };
    std::ranges::stable_sort(lines, {}, getSortKey);
    const std::size_t newLineCount = lines.size();
    for (const Interaction& line : findRecord(false, customer).value_or(OrderRecord()).lines) {
        if (!std::ranges::binary_search(std::span(lines).first(newLineCount), getSortKey(line), {}, getSortKey)) {
            lines.push_back(line);
        }
    }
    upsert_.bindAll(0, customer, customer, std::as_bytes(std::span(lines))).step();
}

CustomerWriter::CustomerWriter(Workspace& workspace)
    : upsert_(
          workspace.getConnection().prepare("INSERT INTO customers VALUES (?1, json_patch('{}', ?2)) ON CONFLICT DO "
                                            "UPDATE SET attributes = json_patch(attributes, ?2)")) {}

void CustomerWriter::write(std::string_view pseudonym, const Json& attributes) {
    upsert_.bindAll(pseudonym, attributes.dump(-1, ' ', false, Json::error_handler_t::replace)).step();
}

ImpressionWriter::ImpressionWriter(Workspace& workspace)
    : insert_(workspace.getConnection().prepare("INSERT INTO impressions VALUES (?, ?, ?)")) {
    workspace.getConnection().execute("DELETE FROM impressions");
}

void ImpressionWriter::write(const Impression& impression) {
    insert_.bindAll(impression.itemId, impression.clicked, impression.propensity).step();
}

InteractionHistory loadHistory(Workspace& workspace, std::span<const ItemIndex> indexByKey, SparseMatrix& baskets,
                               std::vector<BasketSource>& sources) {
    StoredInteractions stored = loadInteractions(workspace, indexByKey);
    InteractionHistory history(std::move(stored.customers), std::move(stored.lines), stored.groups, baskets, sources);
    history.criteria = loadNameList(workspace, criteriaSetting);
    history.departments = loadNameList(workspace, departmentsSetting);
    return history;
}

void forEachPurchase(Workspace& workspace, const Catalog& catalog,
                     const std::function<void(const std::string& orderId, const Interaction& line)>& consume) {
    const Transaction transaction(workspace.getConnection(), Transaction::Mode::Read);
    StoredInteractions stored = loadInteractions(workspace, loadIndexByKey(workspace, catalog));
    applyReturns(stored.lines, stored.groups, stored.customers.size());
    for (const InteractionGroup& order : stored.groups) {
        for (const Interaction& line : std::span(stored.lines).subspan(order.offset, order.count)) {
            if (line.item != noItem && line.quantity > 0 && line.criterion == 0) {
                consume(order.orderId, line);
            }
        }
    }
}

std::vector<Impression> loadImpressions(Workspace& workspace) {
    std::vector<Impression> impressions;
    for (Statement row =
             workspace.getConnection().prepare("SELECT item, click, propensity FROM impressions ORDER BY rowid");
         row.step();) {
        impressions.push_back(
            {.itemId = row.getText(0), .clicked = row.getInteger(1) != 0, .propensity = row.getReal(2)});
    }
    return impressions;
}

} // namespace goeswith
