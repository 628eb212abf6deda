#pragma once

#include "core/rules/rule.h"

#include <set>

namespace goeswith {

/// Maps each current category to the categories that its items have after a change of the category plan.
using CategoryMapping = std::map<std::string, std::set<std::string>>;

/// How to treat a rule on a category that no longer exists.
enum class ObsoleteRules {
    Clear,
    /// The rule is inactive while the category is absent, and applies again unchanged if the category returns.
    Retain
};

/// The rule changes that transfer the category-scope `rules` through `mapping`. A transferred rule keeps its
/// `Rule::sequence`. If several rules map to one pair of categories, `Hide` takes precedence, then the latest rule.
std::vector<Rule> remapCategoryRules(std::span<const Rule> rules, const CategoryMapping& mapping,
                                     ObsoleteRules obsoleteRules);

} // namespace goeswith
