#pragma once

#include "core/rules/rule.h"

namespace goeswith {

/// The active rules and filters, with ids and names resolved to the indices of one catalog.
class RuleSet {
public:
    struct Entry {
        /// Item or category indices, depending on the scope. `from` is `noItem` for `RuleScope::Item`.
        std::int32_t from = noItem;
        std::int32_t to = noItem;
        RuleAction action = RuleAction::None;
        std::int64_t sequence = 0;

        bool operator==(const Entry&) const = default;
    };

    /// Adds, replaces or clears a rule for each of `rules`, in order. Ignores a rule on an item or category that is
    /// not in `catalog`.
    void applyRules(const Catalog& catalog, std::span<const Rule> rules);

    /// Sorted by `from`, then by `to`.
    std::span<const Entry> getRules(RuleScope scope) const { return entries_[static_cast<int>(scope)]; }
    /// The rules whose `Entry::from` is `from`, sorted by `to`.
    std::span<const Entry> getRulesFrom(RuleScope scope, std::int32_t from) const;
    /// Returns an entry with `RuleAction::None` if there is no such rule.
    Entry findRule(RuleScope scope, std::int32_t from, std::int32_t to) const;
    RuleAction getAction(RuleScope scope, std::int32_t from, std::int32_t to) const {
        return findRule(scope, from, to).action;
    }
    /// The item-scope rules other than `Hide`: the items that are pinned or boosted for every seed.
    std::span<const Entry> getPromotedItems() const { return promotedItems_; }

    FilterOptions filters;

private:
    /// Indexed by `RuleScope`.
    std::array<std::vector<Entry>, 3> entries_;
    std::vector<Entry> promotedItems_;
};

/// A shared instance without rules or filters.
const RuleSet& getEmptyRuleSet();

} // namespace goeswith
