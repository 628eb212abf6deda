#include "core/links/list_builder.h"

#include "core/util/parallel.h"
#include "core/util/strings.h"

#include <map>
#include <unordered_map>

namespace goeswith {
namespace {

/// From this number of categories on, `OwnCategoryMode::Automatic` excludes the seed's category.
constexpr CategoryIndex minCategoryCountForExclusion = 5;
/// If the rules leave fewer candidates than this, the seed is scored again among the allowed products.
constexpr std::size_t minRowLength = 2 * publishedListLength;
constexpr float boostFactor = 3;
/// Ranks a pinned category's best product before every other suggestion.
constexpr float pinnedCategoryFactor = 1e6F;
constexpr float customerScoreWeight = 0.5F;

/// The multiplier of a product's utility if the list already has `count` products of its category.
float getRepetitionFactor(std::size_t count) {
    return std::pow(0.95F, static_cast<float>(count * count));
}

/// For each item, the first item with the same title and category, which identifies the color and size variants of one
/// product. A title with more than `maxVariantCount` items is generic, and its items are not grouped.
std::vector<ItemIndex> groupVariants(const Catalog& catalog) {
    constexpr std::size_t maxVariantCount = 20;
    std::unordered_map<std::string, std::vector<ItemIndex>> itemsByName;
    std::vector<ItemIndex> groups = catalog.getAllItemIndices();
    for (const ItemIndex item : groups) {
        if (!catalog[item].title.empty()) {
            itemsByName[foldCase(catalog[item].title) + '\n' + catalog[item].category].push_back(item);
        }
    }
    for (const std::vector<ItemIndex>& items : std::views::values(itemsByName)) {
        for (const ItemIndex item : items) {
            groups[item] = items.size() <= maxVariantCount ? items.front() : item;
        }
    }
    return groups;
}

} // namespace

bool admitsOwnCategory(const Catalog& catalog, OwnCategoryMode mode) {
    if (catalog.getCategoryCount() <= 1) {
        return true;
    }
    if (mode == OwnCategoryMode::Automatic) {
        return catalog.getCategoryCount() < minCategoryCountForExclusion;
    }
    return mode == OwnCategoryMode::On;
}

// The limit is 19.5% rather than 20%, which leaves a margin for links that replace rejected ones.
std::size_t getExposureLimit(std::size_t listCount) {
    const auto count = static_cast<double>(listCount);
    return static_cast<std::size_t>(count * std::lerp(1.0, 0.195, std::clamp((count - 200) / 300, 0.0, 1.0)));
}

ListBuilder::ListBuilder(Dataset dataset, std::shared_ptr<const LinkTable> table, ScorerProvider getScorer,
                         std::shared_ptr<const RuleSet> rules)
    : dataset_(std::move(dataset)), catalog_(dataset_.getCatalog()), table_(std::move(table)),
      getScorer_(std::move(getScorer)), rules_(std::move(rules)),
      admitsOwnCategory_(admitsOwnCategory(catalog_, rules_->filters.ownCategory)),
      variantGroups_(groupVariants(catalog_)), rescoredRows_(catalog_.size()), minPriorities_(catalog_.size()) {
    parallelFor(rescoredRows_.size(), [this](std::size_t index) {
        if (const auto item = static_cast<ItemIndex>(index); catalog_[item].status == ItemStatus::Offered) {
            rescoredRows_[item] =
                rescoreSeed({.item = item}, CandidateFilter(catalog_, *rules_, catalog_[item], noItem));
        }
    });
    allocateExposure();
}

bool ListBuilder::isValidFor(const RuleSet& rules) const {
    return &rules == rules_.get() ||
           (std::ranges::equal(rules.getRules(RuleScope::Item), rules_->getRules(RuleScope::Item)) &&
            std::ranges::equal(rules.getRules(RuleScope::Categories), rules_->getRules(RuleScope::Categories)) &&
            Json(rules.filters) == Json(rules_->filters));
}

bool ListBuilder::isAvailable(ItemIndex item) const {
    return !catalog_[item].isSoldOut() && catalog_[item].price != 0;
}

bool ListBuilder::hasNearDuplicate(const ScoredItems& list, ItemIndex item) const {
    return std::ranges::contains(list, variantGroups_[item],
                                 [this](ScoredItem link) { return variantGroups_[link.item]; }) ||
           findNearDuplicate(catalog_, dataset_.imageFeatures.get(), list, item) != noItem;
}

bool ListBuilder::isAdmitted(CategoryIndex seedCategory, ItemIndex item) const {
    return admitsOwnCategory_ || seedCategory == noCategory || catalog_.getCategory(item) != seedCategory;
}

ListBuilder::Priority ListBuilder::getPriority(ItemIndex seedItem, float probability) const {
    // The pseudo-count accounts for the regression of future sales toward the mean.
    constexpr float pseudoSales = 2;
    return {.expectedSales = (table_->sales[seedItem] + pseudoSales) * probability, .seedItem = seedItem};
}

bool ListBuilder::isWithinExposure(ItemIndex seedItem, SparseEntry link) const {
    return seedItem == noItem || getPriority(seedItem, link.value) >= minPriorities_[link.column];
}

SparseRow ListBuilder::getRow(ItemIndex seedItem) const {
    const auto& rescoredRow = rescoredRows_[seedItem];
    return rescoredRow ? SparseRow(*rescoredRow) : table_->candidates[seedItem];
}

std::optional<std::vector<SparseEntry>> ListBuilder::rescoreSeed(const Seed& seed,
                                                                 const CandidateFilter& candidateFilter) const {
    const ItemPredicate isAllowed = [&](ItemIndex item) {
        return isAvailable(item) && candidateFilter.isAllowed(item);
    };
    const SparseRow tableRow = seed.item == noItem ? SparseRow() : table_->candidates[seed.item];
    const std::size_t allowedCount = std::ranges::count_if(tableRow, isAllowed, &SparseEntry::column);
    std::optional<std::vector<SparseEntry>> links;
    if (seed.item == noItem || (allowedCount < minRowLength && allowedCount < tableRow.size())) {
        links = getScorer_().scoreSeed(seed, isAllowed);
    }
    for (const RuleSet::Entry& rule :
         rules_->getRulesFrom(RuleScope::Categories, catalog_.findCategory(seed.getItem(catalog_).category))) {
        const ItemPredicate isTarget = [&](ItemIndex item) {
            return catalog_.getCategory(item) == rule.to && isAllowed(item);
        };
        if (rule.action != RuleAction::Hide &&
            std::ranges::none_of(links ? SparseRow(*links) : tableRow, isTarget, &SparseEntry::column)) {
            if (!links) {
                links.emplace(std::from_range, tableRow);
            }
            links->append_range(getScorer_().scoreSeed(seed, isTarget, true) | std::views::take(publishedListLength));
        }
    }
    return links;
}

std::vector<SparseEntry> ListBuilder::listCandidates(const Seed& seed, const CandidateFilter& candidateFilter) const {
    return seed.item == noItem ? rescoreSeed(seed, candidateFilter).value_or(std::vector<SparseEntry>())
                               : std::vector(std::from_range, getRow(seed.item));
}

std::vector<float> ListBuilder::computeUtilities(SparseRow links, const CandidateFilter& candidateFilter,
                                                 const RankOptions& options) const {
    const float discovery =
        options.discovery != 0 ? options.discovery : static_cast<float>(candidateFilter.getFilterOptions().discovery);
    std::vector<float> logUtilities;
    for (const auto [item, probability] : links) {
        const bool isBoosted = candidateFilter.getAction(item) == RuleAction::Boost ||
                               candidateFilter.getCategoryAction(catalog_.getCategory(item)) == RuleAction::Boost;
        logUtilities.push_back(std::log(isBoosted ? boostFactor * probability : probability) -
                               (discovery != 0 ? discovery * std::log(table_->sales[item]) : 0));
    }
    if (!options.customerScores.empty()) {
        addStandardized(logUtilities, links | std::views::transform([&](SparseEntry link) {
                                          return options.customerScores[link.column];
                                      }) | std::ranges::to<std::vector>(),
                        customerScoreWeight);
    }
    const float maxLogUtility = logUtilities.empty() ? 0 : std::ranges::max(logUtilities);
    std::ranges::for_each(logUtilities, [&](float& value) { value = std::exp(value - maxLogUtility); });
    return logUtilities;
}

ScoredItems ListBuilder::buildList(const Seed& seed, const CandidateFilter& candidateFilter,
                                   const RankOptions& options) const {
    std::vector<SparseEntry> links = listCandidates(seed, candidateFilter);
    const CategoryIndex seedCategory =
        seed.item == noItem ? catalog_.findCategory(seed.externalItem.category) : catalog_.getCategory(seed.item);
    // A boosted product that is not a candidate gets the last candidate's probability, which is an upper bound.
    for (const float lastProbability = links.empty() ? 1e-4F : links.back().value;
         const ItemIndex item : candidateFilter.getBoostedItems()) {
        if (item != seed.item && !std::ranges::contains(links, item, &SparseEntry::column)) {
            links.push_back({.column = item, .value = lastProbability});
        }
    }
    ScoredItems list;
    for (const ItemIndex item : candidateFilter.getDecidedItems() | std::views::take(options.count)) {
        const auto link = std::ranges::find(links, item, &SparseEntry::column);
        list.push_back({.item = item, .score = link == links.end() ? 0 : link->value});
    }
    std::erase_if(links, [&](SparseEntry link) {
        const ItemIndex item = link.column;
        return !isWithinExposure(seed.item, link) || !isAdmitted(seedCategory, item) || !isAvailable(item) ||
               !candidateFilter.isAllowed(item) || std::ranges::binary_search(options.excludedItems, item) ||
               std::ranges::contains(list, item, &ScoredItem::item);
    });
    const std::vector<float> utilities = computeUtilities(links, candidateFilter, options);
    std::vector<float> scores(links.size());
    const auto updateScore = [&](std::size_t index) {
        const CategoryIndex category = catalog_.getCategory(links[index].column);
        const bool isDiversified = category != noCategory && catalog_.getCategoryCount() > 1;
        const auto count =
            std::ranges::count(list, category, [&](ScoredItem link) { return catalog_.getCategory(link.item); });
        const bool isPinned = count == 0 && candidateFilter.getCategoryAction(category) == RuleAction::Pin;
        scores[index] = utilities[index] * (isPinned ? pinnedCategoryFactor : 1) *
                        (isDiversified && count > 0 ? getRepetitionFactor(count) : 1);
    };
    std::ranges::for_each(std::views::iota(0UZ, links.size()), updateScore);
    constexpr float consumedScore = -1;
    for (std::size_t remainingCount = links.size(); list.size() < options.count && remainingCount > 0;
         --remainingCount) {
        const auto best = std::ranges::max_element(scores);
        const auto [item, probability] = links[best - scores.begin()];
        *best = consumedScore;
        if (hasNearDuplicate(list, item)) {
            continue;
        }
        list.push_back({.item = item, .score = probability});
        for (std::size_t index = 0; index < links.size(); ++index) {
            if (scores[index] != consumedScore &&
                catalog_.getCategory(links[index].column) == catalog_.getCategory(item)) {
                updateScore(index);
            }
        }
    }
    return list;
}

// Deferred acceptance: a product above the exposure limit keeps its links with the highest priority, and the lists of
// the other seeds are rebuilt without it, until no product is above the limit.
void ListBuilder::allocateExposure() {
    std::vector<ItemIndex> pendingSeeds = catalog_.getAllItemIndices();
    std::erase_if(pendingSeeds, [this](ItemIndex item) { return catalog_[item].status != ItemStatus::Offered; });
    const std::size_t limit = getExposureLimit(pendingSeeds.size());
    if (limit >= pendingSeeds.size()) {
        return;
    }
    std::vector<ScoredItems> lists(catalog_.size());
    while (!pendingSeeds.empty()) {
        parallelForChunks(pendingSeeds.size(), 64, [&](std::size_t begin, std::size_t end) {
            for (const ItemIndex seedItem : std::span(pendingSeeds).subspan(begin, end - begin)) {
                const CandidateFilter candidateFilter(catalog_, *rules_, catalog_[seedItem], noItem);
                lists[seedItem] = buildList({.item = seedItem}, candidateFilter, {.count = publishedListLength});
                std::erase_if(lists[seedItem],
                              [&](ScoredItem link) { return candidateFilter.getAction(link.item) == RuleAction::Pin; });
            }
        });
        std::vector<std::size_t> listCounts(catalog_.size());
        std::ranges::for_each(lists | std::views::join, [&](ScoredItem link) { ++listCounts[link.item]; });
        std::map<ItemIndex, std::vector<Priority>> prioritiesByItem;
        for (const auto& [seedItem, list] : std::views::enumerate(lists)) {
            for (const auto [item, probability] : list) {
                if (listCounts[item] > limit) {
                    prioritiesByItem[item].push_back(getPriority(static_cast<ItemIndex>(seedItem), probability));
                }
            }
        }
        pendingSeeds.clear();
        for (auto& [item, priorities] : prioritiesByItem) {
            const auto lastKept = priorities.begin() + static_cast<std::ptrdiff_t>(limit) - 1;
            std::ranges::nth_element(priorities, lastKept, std::greater{});
            minPriorities_[item] = *lastKept;
            pendingSeeds.append_range(std::ranges::subrange(lastKept + 1, priorities.end()) |
                                      std::views::transform(&Priority::seedItem));
        }
        std::ranges::sort(pendingSeeds);
        pendingSeeds.erase(std::ranges::unique(pendingSeeds).begin(), pendingSeeds.end());
    }
}

float ListBuilder::getProbability(ItemIndex seedItem, ItemIndex item) const {
    const SparseRow links = getRow(seedItem);
    const auto link = std::ranges::find(links, item, &SparseEntry::column);
    return link != links.end() && isAdmitted(catalog_.getCategory(seedItem), item) && isWithinExposure(seedItem, *link)
               ? link->value
               : 0;
}

ListOmission ListBuilder::findOmission(const Seed& seed, const CandidateFilter& candidateFilter,
                                       const ScoredItems& list, ItemIndex item) const {
    if (std::ranges::contains(list, item, &ScoredItem::item)) {
        return ListOmission::None;
    }
    if (!isAvailable(item)) {
        return ListOmission::Unavailable;
    }
    if (!isAdmitted(catalog_.findCategory(seed.getItem(catalog_).category), item)) {
        return ListOmission::OwnCategory;
    }
    const std::vector<SparseEntry> links = listCandidates(seed, candidateFilter);
    const auto link = std::ranges::find(links, item, &SparseEntry::column);
    if (link == links.end()) {
        return ListOmission::Improbable;
    }
    if (!isWithinExposure(seed.item, *link)) {
        return ListOmission::Overexposed;
    }
    return hasNearDuplicate(list, item) ? ListOmission::NearDuplicate : ListOmission::Outranked;
}

} // namespace goeswith
