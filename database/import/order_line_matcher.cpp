#include "database/import/order_line_matcher.h"

#include "core/util/strings.h"
#include "database/stores/alias_store.h"
#include "database/stores/item_store.h"

#include <format>

namespace goeswith {

OrderLineMatcher::TitleMatch OrderLineMatcher::matchTitle(std::string_view title) {
    if (!matchByTitle_) {
        auto& matches = matchByTitle_.emplace();
        forEachCatalogTitle(import_.workspace, [&](std::string_view itemTitle, std::int64_t key) {
            if (const auto [entry, isNew] = matches.try_emplace(foldCase(itemTitle), TitleMatch{.key = key}); !isNew) {
                entry->second = {.isAmbiguous = true};
            }
        });
        forEachFormerTitle(import_.workspace, [&](std::string_view itemTitle, std::int64_t key) {
            matches.try_emplace(foldCase(itemTitle), TitleMatch{.key = key});
        });
    }
    // Platforms name a variant "Product - Blue / M", so suffixes are removed one at a time.
    for (std::string name = foldCase(title); !name.empty(); name.resize(name.contains(" - ") ? name.rfind(" - ") : 0)) {
        if (const auto found = matchByTitle_->find(name); found != matchByTitle_->end()) {
            return found->second;
        }
    }
    return {};
}

std::optional<std::int64_t> OrderLineMatcher::findKey(const ProductIdentifiers& identifiers) {
    for (const std::string_view code : {identifiers.code, identifiers.platformId}) {
        if (const auto key = code.empty() ? std::nullopt : import_.findKeyByCode(code)) {
            return key;
        }
    }
    return matchTitle(identifiers.title).key;
}

std::int64_t OrderLineMatcher::resolveKey(const ProductIdentifiers& identifiers) {
    const std::string_view code = stripApostrophe(identifiers.code);
    // The SKU may have been reassigned to another product since the order was placed.
    if (const auto formerKey = findKeyByAlias(import_.workspace, AliasKind::Code, foldCase(code));
        formerKey && formerKey == matchTitle(identifiers.title).key) {
        return *formerKey;
    }
    if (const auto key = import_.keys.find(code).or_else([&] { return findKey(identifiers); })) {
        return *key;
    }
    if (identifiers.title.empty()) {
        return import_.resolveKey(identifiers.code.empty() ? identifiers.platformId : identifiers.code, "item_id");
    }
    const std::string codeProblem =
        identifiers.code.empty()
            ? "The line has no SKU"
            : std::format("The SKU \"{}\" does not identify a single product", truncateText(identifiers.code));
    throw RowError(
        std::format("{}, and {} named \"{}\".", codeProblem,
                    matchTitle(identifiers.title).isAmbiguous ? "several products are" : "no product in the catalog is",
                    truncateText(identifiers.title)));
}

void mergeOrderOnlyItems(ImportContext& import) {
    OrderLineMatcher matcher(import);
    std::map<std::string, std::int64_t> productKeyById;
    for (const ItemRow& item : loadOrderOnlyItems(import.workspace)) {
        if (const auto key = matcher.findKey({.code = item.id, .title = item.title}); key && key != item.key) {
            productKeyById.emplace(item.id, *key);
        }
    }
    mergeItems(import.workspace, productKeyById);
    for (const auto& [id, productKey] : productKeyById) {
        import.keys.set(id, productKey);
    }
}

} // namespace goeswith
