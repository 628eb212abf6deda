#pragma once

#include "core/data/catalog.h"
#include "core/math/sparse_matrix.h"

#include <array>

namespace goeswith {

/// The rule "a basket that contains `antecedent` also contains `consequent`", with its statistics.
struct AssociationRule {
    /// Sorted.
    std::vector<ItemIndex> antecedent;
    ItemIndex consequent = 0;
    /// The number of baskets that contain the antecedent and the consequent.
    int basketCount = 0;
    /// P(antecedent, consequent).
    double support = 0;
    /// P(consequent | antecedent).
    double confidence = 0;
    /// P(consequent | antecedent) / P(consequent).
    double lift = 0;
};

/// Selects among the rules over the same items.
enum class RuleDirection {
    /// Keeps every rule.
    Both,
    /// Keeps a rule if an antecedent item has no price, or costs at least as much as the consequent.
    Price,
    /// Keeps a rule if the consequent is in at least as many baskets as the antecedent.
    Support
};

/// The spelling of each `RuleDirection` in flags and stored settings, in enumerator order.
inline constexpr std::array ruleDirectionNames{"both", "price", "support"};

/// Throws InputError if `name` is not in `ruleDirectionNames`.
RuleDirection parseRuleDirection(std::string_view name);

struct MiningOptions {
    /// Both thresholds are inclusive.
    double minSupport = 0.01;
    double minConfidence = 0.5;
    /// The maximum number of items in a rule, including the consequent; 0 for no limit.
    int maxLength = 0;
    RuleDirection direction = RuleDirection::Both;
};

/// Finds every rule with one consequent that satisfies `options`, sorted by descending lift.
///
/// `baskets` has one row for each basket, whose columns are items of `catalog`. Throws InputError if more than five
/// million itemsets are frequent.
std::vector<AssociationRule> mineAssociationRules(const Catalog& catalog, const SparseMatrix& baskets,
                                                  const MiningOptions& options);

} // namespace goeswith
