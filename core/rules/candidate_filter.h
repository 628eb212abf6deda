#pragma once

#include "core/rules/rule_set.h"

namespace goeswith {

/// Why an item cannot be recommended for a seed. If several reasons apply, the first in this order is reported.
enum class ExclusionReason {
    None,
    IsSeed,
    // The item's status.
    HiddenByPlatform,
    Retired,
    // A rule.
    ItemHidden,
    PairHidden,
    Rejected,
    CategoryHidden,
    // A filter.
    SoldOut,
    Price,
    PriceRatio,
    Rating,
    Attribute
};

/// An exclusion reason with the values that caused it.
struct Exclusion {
    ExclusionReason reason = ExclusionReason::None;
    /// The item's price and rating.
    std::optional<double> price;
    std::optional<double> rating;
    /// `FilterOptions::minRating`.
    double minRating = 0;
    /// For `ExclusionReason::Attribute`: the name in the first failed filter, and the item's value.
    Attribute attribute;
};

/// Applies item statuses, rules and filters to the candidates for one seed, independently of any model.
class CandidateFilter {
public:
    /// `seedIndex` is the index of `seed` in `catalog`, or `noItem` for an external item. `catalog` and `rules` must
    /// outlive this object.
    CandidateFilter(const Catalog& catalog, const RuleSet& rules, const Item& seed, ItemIndex seedIndex);

    /// A pin overrides every filter except `inStock`, and a rule on the pair overrides a rule on its categories.
    ExclusionReason getExclusionReason(ItemIndex item) const;
    bool isAllowed(ItemIndex item) const { return getExclusionReason(item) == ExclusionReason::None; }
    Exclusion explainExclusion(ItemIndex item) const;

    /// The `Rule::sequence` of the latest rule that hides `item`, or hides or rejects the pair; 0 if there is none.
    std::int64_t getRemovalSequence(ItemIndex item) const;
    /// The `Rule::sequence` of the rule that determines `getAction(item)`; 0 if there is none.
    std::int64_t getDecisionSequence(ItemIndex item) const;

    /// The action of the rule on the pair (seed, `item`) or, if there is none, of the rule on `item`.
    RuleAction getAction(ItemIndex item) const;
    /// The action of the rule on the pair (seed's category, `target`).
    RuleAction getCategoryAction(CategoryIndex target) const {
        return rules_.getAction(RuleScope::Categories, seedCategory_, target);
    }

    /// The allowed pinned items, followed by the allowed approved items, each sorted by `Rule::sequence`.
    std::vector<ItemIndex> getDecidedItems() const;
    /// Sorted.
    std::vector<ItemIndex> getBoostedItems() const;
    const FilterOptions& getFilterOptions() const { return rules_.filters; }

private:
    RuleAction getPairAction(ItemIndex item) const;
    ExclusionReason getRuleExclusion(ItemIndex item) const;
    /// The first attribute filter that `item` fails, or null.
    const AttributeFilter* findFailedFilter(const Item& item) const;

    const Catalog& catalog_;
    const RuleSet& rules_;
    ItemIndex seedItem_;
    CategoryIndex seedCategory_;
    std::optional<double> seedPrice_;
    std::span<const RuleSet::Entry> pairRules_;
    /// For each attribute filter, the case-folded values to compare with.
    std::vector<std::vector<std::string>> filterValues_;
};

} // namespace goeswith
