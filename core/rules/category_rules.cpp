#include "core/rules/category_rules.h"

#include <ranges>

namespace goeswith {

std::vector<Rule> remapCategoryRules(std::span<const Rule> rules, const CategoryMapping& mapping,
                                     ObsoleteRules obsoleteRules) {
    const auto newCategories = mapping | std::views::values | std::views::join | std::ranges::to<std::set>();
    const auto wasActive = [&](const Rule& rule) { return mapping.contains(rule.from) && mapping.contains(rule.to); };
    const auto isActive = [&](const Rule& rule) {
        return newCategories.contains(rule.from) && newCategories.contains(rule.to);
    };
    const auto categoryRules =
        rules | std::views::filter([](const Rule& rule) { return rule.scope == RuleScope::Categories; }) |
        std::ranges::to<std::vector>();
    std::map<std::pair<std::string, std::string>, Rule> selectedRules;
    const auto addCandidate = [&](const Rule& rule) {
        const auto getPrecedence = [](const Rule& other) {
            return std::pair(other.action == RuleAction::Hide, other.sequence);
        };
        Rule& selected = selectedRules.try_emplace({rule.from, rule.to}, rule).first->second;
        if (getPrecedence(rule) > getPrecedence(selected)) {
            selected = rule;
        }
    };
    // A retained rule that becomes active again replaces the copies that were made of it.
    std::set<std::int64_t> reactivatedSequences;
    for (const Rule& rule : categoryRules | std::views::filter(isActive)) {
        addCandidate(rule);
        if (!wasActive(rule)) {
            reactivatedSequences.insert(rule.sequence);
        }
    }
    std::vector<Rule> changes;
    for (const Rule& rule : categoryRules | std::views::filter(wasActive)) {
        if (!isActive(rule) && obsoleteRules == ObsoleteRules::Clear) {
            changes.push_back({.scope = rule.scope, .from = rule.from, .to = rule.to, .action = RuleAction::None});
        }
        for (const auto& [from, to] : std::views::cartesian_product(mapping.at(rule.from), mapping.at(rule.to))) {
            if (from != to && !reactivatedSequences.contains(rule.sequence)) {
                addCandidate(
                    {.scope = rule.scope, .from = from, .to = to, .action = rule.action, .sequence = rule.sequence});
            }
        }
    }
    changes.append_range(std::views::values(selectedRules));
    return changes;
}

} // namespace goeswith
