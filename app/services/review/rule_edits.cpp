#include "app/services/review/rule_edits.h"

#include "app/services/catalog_lookup.h"
#include "app/services/table_input.h"
#include "core/util/error.h"
#include "core/util/strings.h"
#include "database/formats/table.h"
#include "database/stores/edit_store.h"

#include <format>
#include <set>

namespace goeswith {
namespace {

/// Replaces former item ids in `rule` with the current ones.
void resolveItemIds(const Catalog& catalog, Rule& rule) {
    if (rule.scope == RuleScope::Categories) {
        return;
    }
    for (std::string* id : {&rule.from, &rule.to}) {
        if (const auto item = catalog.findItem(*id)) {
            *id = catalog[*item].id;
        }
    }
}

void validateRule(const Catalog& catalog, const Rule& rule) {
    if (rule.scope != RuleScope::Pair && (rule.action == RuleAction::Approve || rule.action == RuleAction::Reject)) {
        throw InputError("Only a pair of items can be approved or rejected.");
    }
    if (rule.action == RuleAction::None) {
        return;
    }
    if (rule.from == rule.to) {
        throw InputError(std::format("\"{}\" cannot be its own complement.", truncateText(rule.to)));
    }
    // The lookups throw for an unknown name.
    if (rule.scope == RuleScope::Categories) {
        getCategoryIndex(catalog, rule.from);
        getCategoryIndex(catalog, rule.to);
        return;
    }
    if (rule.scope == RuleScope::Pair) {
        getItemIndex(catalog, rule.from);
    }
    getItemIndex(catalog, rule.to);
}

/// Returns the label for the undo history, such as "pin Red scarf" or "approve 12 links". `rules` must not be empty.
std::string makeRulesLabel(const Catalog& catalog, const std::vector<Rule>& rules) {
    const Rule& rule = rules.front();
    const auto actionName = ruleActionNames.at(std::to_underlying(rule.action));
    if (rules.size() > 1) {
        return std::format("{} {} links", actionName, rules.size());
    }
    const auto item = rule.scope == RuleScope::Categories ? std::nullopt : catalog.findItem(rule.to);
    const std::string& subject = item && !catalog[*item].title.empty() ? catalog[*item].title : rule.to;
    return std::format("{} {}", actionName, truncateText(subject, 40));
}

} // namespace

Rule makeItemRule(const Catalog& catalog, ItemIndex seedItem, ItemIndex item, RuleAction action) {
    if (seedItem == noItem) {
        return {.scope = RuleScope::Item, .from = "", .to = catalog[item].id, .action = action};
    }
    return {.scope = RuleScope::Pair, .from = catalog[seedItem].id, .to = catalog[item].id, .action = action};
}

WorkspaceEdit makeRulesEdit(const Catalog& catalog, std::vector<Rule> rules) {
    if (rules.empty()) {
        throw InputError("There are no rules to apply.");
    }
    for (Rule& rule : rules) {
        resolveItemIds(catalog, rule);
        validateRule(catalog, rule);
    }
    return {.label = makeRulesLabel(catalog, rules), .rules = std::move(rules)};
}

WorkspaceEdit makeFiltersEdit(const Catalog& catalog, const FilterOptions& filters) {
    if ((filters.maxPrice > 0 && filters.minPrice > filters.maxPrice) ||
        (filters.maxRatio > 0 && filters.minRatio > filters.maxRatio)) {
        throw InputError("The lowest price is above the highest, so nothing could be suggested.");
    }
    const std::vector<std::string> names =
        filters.attributes.empty() ? std::vector<std::string>() : listAttributeNames(catalog);
    FilterOptions normalized = filters;
    for (AttributeFilter& filter : normalized.attributes) {
        filter.name = toAttributeName(filter.name);
        if (!std::ranges::binary_search(names, filter.name)) {
            throw InputError(std::format("No item has the attribute \"{}\". The attributes are: {}.", filter.name,
                                         truncateText(joinStrings(names, ", "), 300)));
        }
    }
    return {.label = "change the filters", .settings = {{filtersSetting, normalized}}};
}

WorkspaceEdit makeRetireEdit(const std::vector<std::string>& itemIds) {
    WorkspaceEdit edit{.label = std::format("retire {} products", itemIds.size())};
    for (const std::string& id : itemIds) {
        edit.statuses[id] = ItemStatus::Retired;
    }
    return edit;
}

std::vector<Rule> readPairRules(const Path& file, const Catalog& catalog, RuleAction action) {
    std::vector<Rule> rules;
    readColumnPairs(file, "seed_id", "complement_id", [&](std::string_view seedId, std::string_view complementId) {
        rules.push_back(
            makeItemRule(catalog, getItemIndex(catalog, seedId), getItemIndex(catalog, complementId), action));
    });
    return rules;
}

std::vector<Rule> listRules(const WorkspaceData& data) {
    const Catalog& catalog = data.getCatalog();
    Workspace workspace(data.getDirectory());
    std::vector<Rule> rules = loadRules(workspace);
    // A category rule from another category depth is omitted if it has copies, with the same sequence number, at the
    // current depth.
    const auto isInactive = [&](const Rule& rule) {
        return rule.scope == RuleScope::Categories &&
               (catalog.findCategory(rule.from) == noCategory || catalog.findCategory(rule.to) == noCategory);
    };
    std::set<std::int64_t> activeSequences;
    for (const Rule& rule : rules) {
        if (rule.scope == RuleScope::Categories && !isInactive(rule)) {
            activeSequences.insert(rule.sequence);
        }
    }
    std::erase_if(rules, [&](const Rule& rule) { return isInactive(rule) && activeSequences.contains(rule.sequence); });
    std::ranges::sort(rules, std::greater{}, &Rule::sequence);
    return rules;
}

std::vector<std::string> listAttributeNames(const Catalog& catalog) {
    std::set<std::string_view> names;
    for (const Item& item : catalog.getItems()) {
        for (const Attribute& attribute : item.attributes) {
            names.insert(attribute.name);
        }
    }
    return {names.begin(), names.end()};
}

} // namespace goeswith
