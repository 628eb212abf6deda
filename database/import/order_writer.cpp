#include "database/import/order_writer.h"

#include "core/util/error.h"
#include "core/util/strings.h"
#include "database/formats/number_column.h"

#include <format>
#include <ranges>

namespace goeswith {
namespace {

constexpr std::size_t maxNameCount = 1000;

/// The file name without its extension, numbers and generic words: "toys" for toys_interactions.csv.
std::string inferDepartment(const Path& file) {
    const std::string name = toLowerCase(file.filename().string());
    std::vector<std::string> words = splitString(name.substr(0, name.find('.')), "_- ");
    std::erase_if(words, [](const std::string& word) {
        return word == "interactions" || word == "orders" || word == "ratings" || word == "export" ||
               word.find_first_of("0123456789") != std::string::npos;
    });
    return words.empty() ? "shop" : joinStrings(words, "-");
}

/// The id of an order-only item: the first non-empty identifier.
std::string_view selectItemId(const ProductIdentifiers& identifiers) {
    if (!identifiers.code.empty()) {
        return stripApostrophe(identifiers.code);
    }
    return stripApostrophe(identifiers.platformId.empty() ? identifiers.title : identifiers.platformId);
}

} // namespace

bool isVoidStatus(std::string_view status) {
    const std::string lowerStatus = toLowerCase(status);
    return !lowerStatus.empty() && !lowerStatus.contains("partial") &&
           std::ranges::any_of(std::array{"cancel", "refund", "return", "void", "fail", "expired", "trash", "draft"},
                               [&](const char* keyword) { return lowerStatus.contains(keyword); });
}

OrderWriter::OrderWriter(ImportContext& import, const Table& table)
    : import_(import), table_(table), firstRejectionIndex_(import.rejections.size()),
      hasCatalog_(hasCatalogItems(import.workspace)), matcher_(import),
      itemWriter_(import, ordersSource, {ItemField::Title, ItemField::Price, ItemField::Category},
                  table.getDirectory()) {
    for (const char* settingName : {departmentsSetting, criteriaSetting}) {
        namesBySetting_[settingName] = loadNameList(import.workspace, settingName);
    }
}

std::uint16_t OrderWriter::getNameIndex(const char* settingName, std::string_view name) {
    std::vector<std::string>& names = namesBySetting_[settingName];
    const std::string lowerName = toLowerCase(name);
    const std::size_t index = std::ranges::find(names, lowerName) - names.begin();
    if (index >= maxNameCount) {
        throw InputError(std::format("{}: The workspace would have over {} {}.", table_.getFile().string(),
                                     maxNameCount, settingName));
    }
    if (index == names.size()) {
        names.push_back(lowerName);
    }
    return static_cast<std::uint16_t>(index);
}

OrderRecord& OrderWriter::findOrAddOrder(std::string_view orderId, std::string_view customerId) {
    const bool isOrder = !orderId.empty();
    if (lastRecord_ == records_.end() || lastRecord_->first.isOrder != isOrder ||
        lastRecord_->first.id != (isOrder ? orderId : customerId)) {
        if (!isOrder && isPlaceholder(customerId)) {
            throw RowError("The row has neither an order id nor a customer id.");
        }
        RecordKey key{.isOrder = isOrder,
                      .id = isOrder ? std::string(orderId) : import_.customerIds.addCustomer(customerId)};
        lastRecord_ = records_.try_emplace(records_.end(), std::move(key));
    }
    OrderRecord& record = lastRecord_->second;
    if (record.customer.empty() && !customerId.empty() && !isPlaceholder(customerId)) {
        record.customer = import_.customerIds.addCustomer(customerId);
    }
    return record;
}

std::int64_t OrderWriter::resolveKey(const ProductIdentifiers& identifiers, const PriceGetter& getPrice) {
    const std::string_view id = selectItemId(identifiers);
    if (hasCatalog_) {
        // The cache key includes the title, which decides between products that share a SKU.
        std::string cacheKey = std::string(id).append(identifiers.platformId);
        if (!identifiers.title.empty()) {
            cacheKey.append("\n").append(identifiers.title);
        }
        CachedItem& cached = itemCache_[std::move(cacheKey)];
        if (cached.key == 0) {
            cached.key = matcher_.resolveKey(identifiers);
        }
        return cached.key;
    }
    if (id.empty()) {
        throw RowError("The item_id is empty.");
    }
    CachedItem& cached = itemCache_[std::string(id)];
    if (!cached.isComplete) {
        // A later line may supply the title or the price that earlier lines lacked.
        const auto price = cached.item.price ? cached.item.price : getPrice();
        Item item{.id = std::string(id),
                  .title = cached.item.title.empty() ? std::string(identifiers.title) : cached.item.title,
                  .category = cached.key == 0 ? std::string(identifiers.category) : cached.item.category,
                  .price = price > 0 ? price : std::nullopt};
        const auto storedKey = cached.key == 0 ? import_.keys.find(id) : std::nullopt;
        if (storedKey) {
            cached.key = *storedKey;
        } else if (cached.key == 0 || item.title != cached.item.title || item.price != cached.item.price) {
            cached.key = itemWriter_.write(item);
        }
        cached.isComplete = storedKey || (item.price && !item.title.empty());
        cached.item = std::move(item);
    }
    return cached.key;
}

Interaction OrderWriter::addLine(OrderRecord& order, const ProductIdentifiers& identifiers, Interaction line,
                                 const PriceGetter& getPrice) {
    line.item = static_cast<ItemIndex>(resolveKey(identifiers, getPrice));
    if (line.department == 0) {
        if (defaultDepartment_ == 0) {
            defaultDepartment_ = getNameIndex(departmentsSetting, inferDepartment(table_.getFile()));
        }
        line.department = defaultDepartment_;
    }
    return order.lines.emplace_back(line);
}

void OrderWriter::cancelLine(OrderRecord& order, const ProductIdentifiers& identifiers) {
    const std::string_view id = stripApostrophe(identifiers.code.empty() ? identifiers.title : identifiers.code);
    if (const auto key = import_.keys.find(id).or_else([&] { return matcher_.findKey(identifiers); })) {
        order.cancelledItems.push_back(static_cast<ItemIndex>(*key));
    }
}

void OrderWriter::store() {
    if (std::ranges::all_of(std::views::values(records_),
                            [](const OrderRecord& record) { return record.lines.empty() && !record.isVoid; })) {
        throwNoUsableRows(table_.getFile(), std::span(import_.rejections).subspan(firstRejectionIndex_));
    }
    InteractionWriter writer(import_.workspace);
    std::size_t voidOrderCount = 0;
    std::size_t renumberedCount = 0;
    for (auto& [key, record] : records_) {
        voidOrderCount += record.isVoid ? 1 : 0;
        if (key.isOrder && (record.isVoid || !record.lines.empty() || !record.cancelledItems.empty())) {
            const InteractionWriter::Outcome outcome = writer.storeOrder(key.id, record);
            renumberedCount += outcome == InteractionWriter::Outcome::Renumbered ? 1 : 0;
            import_.revivedOrderCount += outcome == InteractionWriter::Outcome::Revived ? 1 : 0;
        } else if (!record.lines.empty()) {
            writer.storeInteractionsWithoutOrder(key.id, std::move(record.lines));
        }
    }
    for (const auto& [settingName, names] : namesBySetting_) {
        import_.workspace.setSetting(settingName, names);
    }
    const std::string fileName = table_.getFile().filename().string();
    if (renumberedCount > 0) {
        import_.addNote(std::format("{} orders in {} have the same numbers as different stored orders, possibly of a "
                                    "second shop. Both are kept.",
                                    renumberedCount, fileName));
    }
    if (voidOrderCount > 0) {
        import_.addNote(
            std::format("{} cancelled or refunded orders in {} do not count as purchases.", voidOrderCount, fileName));
    }
}

} // namespace goeswith
