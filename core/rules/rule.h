#pragma once

#include "core/data/catalog.h"
#include "core/util/json.h"

#include <algorithm>
#include <array>
#include <map>

namespace goeswith {

/// `None` clears a rule. Workspaces store the values.
enum class RuleAction { None = 0, Pin = 1, Hide = 2, Boost = 3, Approve = 4, Reject = 5 };
/// Workspaces store the values.
enum class RuleScope { Item = 0, Pair = 1, Categories = 2 };

/// The command-line names, indexed by `RuleAction`.
inline constexpr std::array ruleActionNames{"clear", "pin", "hide", "boost", "approve", "reject"};

/// A user's decision on an item, a pair of items or a pair of categories. (`scope`, `from`, `to`) is a unique key.
struct Rule {
    RuleScope scope = RuleScope::Pair;
    /// The seed's item id or category name. Empty for `RuleScope::Item`, which applies to every seed.
    std::string from;
    /// The candidate's item id or category name.
    std::string to;
    RuleAction action = RuleAction::None;
    /// Increases with the time of the decision. The store assigns the next number if it is 0.
    std::int64_t sequence = 0;
};

/// A condition on the candidate's attribute `name`.
struct AttributeFilter {
    /// Workspaces store the values.
    enum class Comparison { SameAsSeed = 0, Is = 1, IsNot = 2 };

    std::string name;
    Comparison comparison = Comparison::SameAsSeed;
    /// Unused for `SameAsSeed`.
    std::string value;
};

/// Whether published lists may contain items of the seed's own category. Workspaces store the values.
enum class OwnCategoryMode { Automatic = 0, On = 1, Off = 2 };

/// The command-line names, indexed by `OwnCategoryMode`.
inline constexpr std::array ownCategoryModeNames{"auto", "on", "off"};

/// The conditions that every recommended item must satisfy. A bound of 0 is disabled.
struct FilterOptions {
    bool inStock = false;
    double minPrice = 0;
    double maxPrice = 0;
    /// Bounds on the candidate's price divided by the seed's price.
    double minRatio = 0;
    double maxRatio = 0;
    double minRating = 0;
    std::vector<AttributeFilter> attributes;
    /// Excludes near-duplicates of higher-ranked items.
    bool distinct = false;
    /// For published lists.
    OwnCategoryMode ownCategory = OwnCategoryMode::Automatic;
    /// For published lists: from -1, which favors bestsellers, to 1, which favors the long tail.
    double discovery = 0;

    /// The number of enabled conditions, not counting `ownCategory` and `discovery`.
    int countActive() const {
        const std::array isEnabled{inStock,      minPrice > 0,  maxPrice > 0, minRatio > 0,
                                   maxRatio > 0, minRating > 0, distinct};
        return static_cast<int>(attributes.size() + std::ranges::count(isEnabled, true));
    }
};

/// The names of the workspace settings that hold the `FilterOptions` and the `CategoryPlan`.
inline constexpr auto filtersSetting = "filters";
inline constexpr auto categoriesSetting = "categories";

/// One undoable change to a workspace.
struct WorkspaceEdit {
    /// The text of the undo action.
    std::string label;
    std::vector<Rule> rules;
    /// New values of workspace settings, by name. A null value removes the setting.
    std::map<std::string, Json> settings;
    /// The item ids of sets, by set id. An empty list removes the set.
    std::map<std::string, std::vector<std::string>> sets;
    /// By item id. Any status other than `Retired` restores the status that was imported from the platform.
    std::map<std::string, ItemStatus> statuses;
    /// The categories assigned by clustering, by item id.
    std::map<std::string, std::string> clusters;
    /// True for an import, whose changeset is stored separately.
    bool isImport = false;

    /// Whether applying this edit invalidates the `CatalogSnapshot`.
    bool changesCatalog() const {
        return isImport || !sets.empty() || !statuses.empty() || !clusters.empty() ||
               settings.contains(categoriesSetting);
    }
};

// Workspaces store these keys, so they must not change.
inline void to_json(Json& json, const AttributeFilter& filter) {
    json = {{"name", filter.name}, {"test", filter.comparison}, {"value", filter.value}};
}

inline void from_json(const Json& json, AttributeFilter& filter) {
    json.at("name").get_to(filter.name);
    json.at("test").get_to(filter.comparison);
    json.at("value").get_to(filter.value);
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Rule, scope, from, to, action, sequence)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(FilterOptions, inStock, minPrice, maxPrice, minRatio, maxRatio,
                                                minRating, attributes, distinct, ownCategory, discovery)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE_WITH_DEFAULT(WorkspaceEdit, label, rules, settings, sets, statuses, clusters,
                                                isImport)

} // namespace goeswith
