#include "core/rules/rule_set.h"

#include <algorithm>

namespace goeswith {
namespace {

std::pair<std::int32_t, std::int32_t> getEntryKey(const RuleSet::Entry& entry) {
    return {entry.from, entry.to};
}

} // namespace

void RuleSet::applyRules(const Catalog& catalog, std::span<const Rule> rules) {
    std::array<std::vector<Entry>, 3> changes;
    for (const Rule& rule : rules) {
        const auto findIndex = [&](const std::string& name) {
            return rule.scope == RuleScope::Categories ? catalog.findCategory(name)
                                                       : catalog.findItem(name).value_or(noItem);
        };
        const Entry entry{
            .from = findIndex(rule.from), .to = findIndex(rule.to), .action = rule.action, .sequence = rule.sequence};
        if (entry.to >= 0 && (entry.from >= 0 || rule.scope == RuleScope::Item)) {
            changes.at(static_cast<int>(rule.scope)).push_back(entry);
        }
    }
    for (std::size_t scope = 0; scope < changes.size(); ++scope) {
        // `unique` keeps the first entry of each key, so the latest change must come first.
        std::ranges::reverse(changes[scope]);
        std::ranges::stable_sort(changes[scope], {}, getEntryKey);
        std::vector<Entry> merged;
        merged.reserve(changes[scope].size() + entries_[scope].size());
        std::ranges::merge(changes[scope], entries_[scope], std::back_inserter(merged), {}, getEntryKey, getEntryKey);
        merged.erase(std::ranges::unique(merged, {}, getEntryKey).begin(), merged.end());
        std::erase_if(merged, [](const Entry& entry) { return entry.action == RuleAction::None; });
        entries_[scope] = std::move(merged);
    }
    promotedItems_.clear();
    std::ranges::copy_if(getRules(RuleScope::Item), std::back_inserter(promotedItems_),
                         [](const Entry& entry) { return entry.action != RuleAction::Hide; });
}

std::span<const RuleSet::Entry> RuleSet::getRulesFrom(RuleScope scope, std::int32_t from) const {
    return std::ranges::equal_range(getRules(scope), from, {}, &Entry::from);
}

RuleSet::Entry RuleSet::findRule(RuleScope scope, std::int32_t from, std::int32_t to) const {
    const auto entries = getRules(scope);
    const auto found = std::ranges::lower_bound(entries, std::pair(from, to), {}, getEntryKey);
    return found != entries.end() && getEntryKey(*found) == std::pair(from, to) ? *found : Entry();
}

const RuleSet& getEmptyRuleSet() {
    static const RuleSet emptyRuleSet;
    return emptyRuleSet;
}

} // namespace goeswith
