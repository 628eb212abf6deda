#include "core/rules/candidate_filter.h"

#include "core/util/strings.h"

#include <algorithm>

namespace goeswith {
namespace {

/// A bound of 0 is disabled. An unknown `price` fails every enabled bound.
bool isPriceInRange(std::optional<double> price, double minPrice, double maxPrice) {
    constexpr double tolerance = 1e-9;
    if (minPrice <= 0 && maxPrice <= 0) {
        return true;
    }
    return price && *price >= minPrice - tolerance && (maxPrice <= 0 || *price <= maxPrice + tolerance);
}

} // namespace

CandidateFilter::CandidateFilter(const Catalog& catalog, const RuleSet& rules, const Item& seed, ItemIndex seedIndex)
    : catalog_(catalog), rules_(rules), seedItem_(seedIndex), seedCategory_(catalog.findCategory(seed.category)),
      seedPrice_(seed.price), pairRules_(rules.getRulesFrom(RuleScope::Pair, seedIndex)) {
    for (const auto& [name, comparison, value] : getFilterOptions().attributes) {
        const bool usesSeedValue = comparison == AttributeFilter::Comparison::SameAsSeed;
        filterValues_.push_back(
            splitAttributeValue(name, foldCase(usesSeedValue ? seed.getAttributeValue(name) : value)));
    }
}

RuleAction CandidateFilter::getPairAction(ItemIndex item) const {
    const auto found = std::ranges::lower_bound(pairRules_, item, {}, &RuleSet::Entry::to);
    return found != pairRules_.end() && found->to == item ? found->action : RuleAction::None;
}

RuleAction CandidateFilter::getAction(ItemIndex item) const {
    const RuleAction pairAction = getPairAction(item);
    return pairAction != RuleAction::None ? pairAction : rules_.getAction(RuleScope::Item, noItem, item);
}

std::int64_t CandidateFilter::getRemovalSequence(ItemIndex item) const {
    std::int64_t sequence = 0;
    for (const RuleSet::Entry& rule :
         {rules_.findRule(RuleScope::Pair, seedItem_, item), rules_.findRule(RuleScope::Item, noItem, item)}) {
        if (rule.action == RuleAction::Hide || rule.action == RuleAction::Reject) {
            sequence = std::max(sequence, rule.sequence);
        }
    }
    return sequence;
}

std::int64_t CandidateFilter::getDecisionSequence(ItemIndex item) const {
    const RuleSet::Entry pairRule = rules_.findRule(RuleScope::Pair, seedItem_, item);
    return pairRule.action != RuleAction::None ? pairRule.sequence
                                               : rules_.findRule(RuleScope::Item, noItem, item).sequence;
}

const AttributeFilter* CandidateFilter::findFailedFilter(const Item& item) const {
    for (std::size_t index = 0; index < filterValues_.size(); ++index) {
        const AttributeFilter& filter = getFilterOptions().attributes[index];
        const std::vector<std::string>& expected = filterValues_[index];
        if (filter.comparison == AttributeFilter::Comparison::SameAsSeed && expected.empty()) {
            continue;
        }
        const std::vector<std::string> values =
            splitAttributeValue(filter.name, foldCase(item.getAttributeValue(filter.name)));
        const bool matches =
            expected.empty() ? values.empty() : std::ranges::find_first_of(values, expected) != values.end();
        if (matches == (filter.comparison == AttributeFilter::Comparison::IsNot)) {
            return &filter;
        }
    }
    return nullptr;
}

ExclusionReason CandidateFilter::getRuleExclusion(ItemIndex item) const {
    if (rules_.getAction(RuleScope::Item, noItem, item) == RuleAction::Hide) {
        return ExclusionReason::ItemHidden;
    }
    const RuleAction pairAction = getPairAction(item);
    if (pairAction == RuleAction::Hide) {
        return ExclusionReason::PairHidden;
    }
    if (pairAction == RuleAction::Reject) {
        return ExclusionReason::Rejected;
    }
    if (pairAction == RuleAction::None && getCategoryAction(catalog_.getCategory(item)) == RuleAction::Hide) {
        return ExclusionReason::CategoryHidden;
    }
    return ExclusionReason::None;
}

ExclusionReason CandidateFilter::getExclusionReason(ItemIndex item) const {
    const Item& candidate = catalog_[item];
    if (item == seedItem_) {
        return ExclusionReason::IsSeed;
    }
    if (candidate.status != ItemStatus::Offered) {
        return candidate.status == ItemStatus::Hidden ? ExclusionReason::HiddenByPlatform : ExclusionReason::Retired;
    }
    const bool hasRules = !pairRules_.empty() || !rules_.getRules(RuleScope::Item).empty() ||
                          !rules_.getRules(RuleScope::Categories).empty();
    if (hasRules) {
        if (const ExclusionReason reason = getRuleExclusion(item); reason != ExclusionReason::None) {
            return reason;
        }
    }
    const FilterOptions& options = getFilterOptions();
    if (options.inStock && candidate.isSoldOut()) {
        return ExclusionReason::SoldOut;
    }
    if (hasRules && getAction(item) == RuleAction::Pin) {
        return ExclusionReason::None;
    }
    if (!isPriceInRange(candidate.price, options.minPrice, options.maxPrice)) {
        return ExclusionReason::Price;
    }
    if (seedPrice_ &&
        !isPriceInRange(candidate.price, options.minRatio * *seedPrice_, options.maxRatio * *seedPrice_)) {
        return ExclusionReason::PriceRatio;
    }
    if (options.minRating > 0 && candidate.rating && *candidate.rating < options.minRating) {
        return ExclusionReason::Rating;
    }
    if (!filterValues_.empty() && findFailedFilter(candidate) != nullptr) {
        return ExclusionReason::Attribute;
    }
    return ExclusionReason::None;
}

Exclusion CandidateFilter::explainExclusion(ItemIndex item) const {
    const Item& candidate = catalog_[item];
    Exclusion exclusion{.reason = getExclusionReason(item),
                        .price = candidate.price,
                        .rating = candidate.rating,
                        .minRating = getFilterOptions().minRating};
    if (exclusion.reason == ExclusionReason::Attribute) {
        exclusion.attribute.name = findFailedFilter(candidate)->name;
        exclusion.attribute.value = candidate.getAttributeValue(exclusion.attribute.name);
    }
    return exclusion;
}

std::vector<ItemIndex> CandidateFilter::getDecidedItems() const {
    std::vector<RuleSet::Entry> entries(pairRules_.begin(), pairRules_.end());
    // A rule on an item does not apply to seeds of the item's own category, or where the pair has a rule.
    std::ranges::copy_if(rules_.getPromotedItems(), std::back_inserter(entries), [&](const RuleSet::Entry& entry) {
        return getPairAction(entry.to) == RuleAction::None &&
               (seedCategory_ == noCategory || catalog_.getCategory(entry.to) != seedCategory_);
    });
    std::erase_if(entries, [&](const RuleSet::Entry& entry) {
        return (entry.action != RuleAction::Pin && entry.action != RuleAction::Approve) || !isAllowed(entry.to);
    });
    std::ranges::sort(entries, {}, [](const RuleSet::Entry& entry) { return std::pair(entry.action, entry.sequence); });
    std::vector<ItemIndex> items(entries.size());
    std::ranges::transform(entries, items.begin(), &RuleSet::Entry::to);
    return items;
}

std::vector<ItemIndex> CandidateFilter::getBoostedItems() const {
    std::vector<ItemIndex> items;
    for (const auto entries : {pairRules_, rules_.getPromotedItems()}) {
        for (const RuleSet::Entry& entry : entries) {
            if (entry.action == RuleAction::Boost) {
                items.push_back(entry.to);
            }
        }
    }
    std::ranges::sort(items);
    return items;
}

} // namespace goeswith
