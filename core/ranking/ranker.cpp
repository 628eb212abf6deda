#include "core/ranking/ranker.h"

#include "core/math/top_k.h"
#include "core/util/strings.h"

#include <array>
#include <cmath>
#include <numeric>
#include <ranges>

namespace goeswith {
namespace {

constexpr float minDuplicateSimilarity = 0.95F;

// Score adjustments, in standard deviations of the model's scores, so that they have the same effect for every model.
constexpr float customerScoreWeight = 0.5F;
constexpr float boostWeight = 1;
constexpr float pinnedCategoryWeight = 3;

struct ScoreMoments {
    float mean = 0;
    float standardDeviation = 0;
};

/// Ignores NaN values.
ScoreMoments computeMoments(std::span<const float> values) {
    double sum = 0;
    double sumOfSquares = 0;
    double count = 1e-30;
    for (const float value : values) {
        if (!std::isnan(value)) {
            sum += value;
            sumOfSquares += static_cast<double>(value) * value;
            ++count;
        }
    }
    const double mean = sum / count;
    const double variance = sumOfSquares / count - mean * mean;
    return {.mean = static_cast<float>(mean),
            .standardDeviation = variance > 1e-12 * mean * mean ? static_cast<float>(std::sqrt(variance)) : 0};
}

/// The score adjustment for a rule on a pair of categories.
float getCategoryWeight(RuleAction action) {
    if (action == RuleAction::Pin) {
        return pinnedCategoryWeight;
    }
    return action == RuleAction::Boost ? boostWeight : 0;
}

bool containsItem(const ScoredItems& list, ItemIndex item) {
    return std::ranges::contains(list, item, &ScoredItem::item);
}

/// The 1-based rank of `item`, which must be in `list`.
std::size_t findRank(const ScoredItems& list, ItemIndex item) {
    return std::ranges::find(list, item, &ScoredItem::item) - list.begin() + 1;
}

} // namespace

ItemIndex findNearDuplicate(const Catalog& catalog, const ImageFeatures* imageFeatures, const ScoredItems& list,
                            ItemIndex item) {
    const auto duplicate = std::ranges::find_if(list, [&](const ScoredItem& other) {
        if (const auto similarity =
                imageFeatures != nullptr ? imageFeatures->computeSimilarity(item, other.item) : std::nullopt) {
            return *similarity > minDuplicateSimilarity;
        }
        const std::string& title = catalog[item].title;
        return !title.empty() && foldCase(title) == foldCase(catalog[other.item].title);
    });
    return duplicate == list.end() ? noItem : duplicate->item;
}

void addStandardized(std::span<float> scores, std::span<const float> values, float weight) {
    const auto [mean, standardDeviation] = computeMoments(values);
    for (std::size_t index = 0; index < scores.size() && standardDeviation > 0; ++index) {
        scores[index] += weight * (std::isnan(values[index]) ? mean : values[index]) / standardDeviation;
    }
}

double computeRecall(const ScoredItems& approximate, const ScoredItems& exact) {
    if (exact.empty()) {
        return 1;
    }
    const auto matchCount = std::ranges::count_if(approximate, [&](const ScoredItem& scored) {
        return scored.score >= exact.back().score || containsItem(exact, scored.item);
    });
    return static_cast<double>(matchCount) / exact.size();
}

LabelStatistics::LabelStatistics(const Catalog& catalog, const ItemPairs& pairs)
    : categoryGraph(catalog, pairs), popularity(catalog.size()) {
    for (const ItemPair& pair : pairs) {
        popularity[pair.complement] += isComplement(catalog, pair) ? 1 : 0;
    }
}

Ranker::Ranker(const Catalog& catalog, const LabelStatistics& labelStatistics, const Recommender& recommender,
               const Seed& seed, const RuleSet& rules, const ImageFeatures* imageFeatures)
    : catalog_(catalog), labelStatistics_(labelStatistics), imageFeatures_(imageFeatures),
      scorer_(recommender.createScorer(seed)), filter_(catalog, rules, seed.getItem(catalog), seed.item),
      decidedItems_(filter_.getDecidedItems()), boostedItems_(filter_.getBoostedItems()),
      needsTarget_(recommender.needsTarget()), seedCategory_(catalog.findCategory(seed.getItem(catalog).category)) {}

ScoredItems Ranker::scoreDecidedItems(const ItemPredicate& predicate, std::size_t count) const {
    ScoredItems list;
    for (const ItemIndex item : decidedItems_) {
        if (predicate(item) && list.size() < count) {
            const float score = scorer_->scoreItems(catalog_.getCategory(item), std::array{item}).front();
            list.push_back({.item = item, .score = score});
        }
    }
    return list;
}

std::vector<ItemIndex> Ranker::selectCandidates(const ItemPredicate& predicate) const {
    const std::vector<ItemIndex>* scorableItems = scorer_->getScorableItems();
    std::vector<ItemIndex> items = scorableItems != nullptr ? *scorableItems : catalog_.getAllItemIndices();
    std::erase_if(items, std::not_fn(predicate));
    return items;
}

ItemIndex Ranker::findDuplicate(const ScoredItems& list, ItemIndex item) const {
    return filter_.getFilterOptions().distinct ? findNearDuplicate(catalog_, imageFeatures_, list, item) : noItem;
}

bool Ranker::needsScoreAdjustment(CategoryIndex target, const RankOptions& options) const {
    return options.discovery != 0 || !options.customerScores.empty() || !boostedItems_.empty() ||
           (target == noCategory && seedCategory_ != noCategory);
}

void Ranker::adjustScores(std::vector<float>& scores, std::span<const ItemIndex> candidates, CategoryIndex target,
                          const RankOptions& options) const {
    const bool usesCategoryRules = target == noCategory && seedCategory_ != noCategory;
    const float standardDeviation = computeMoments(scores).standardDeviation;
    const float unit = standardDeviation > 0 ? standardDeviation : 1;
    const auto addSignal = [&](float weight, const auto& getValue) {
        addStandardized(scores, candidates | std::views::transform(getValue) | std::ranges::to<std::vector>(),
                        weight * unit);
    };
    if (options.discovery != 0) {
        addSignal(-options.discovery,
                  [&](ItemIndex item) { return std::log1p(static_cast<float>(labelStatistics_.popularity[item])); });
    }
    if (!options.customerScores.empty()) {
        addSignal(customerScoreWeight, [&](ItemIndex item) { return options.customerScores[item]; });
    }
    for (std::size_t index = 0; index < scores.size(); ++index) {
        float weight = std::ranges::binary_search(boostedItems_, candidates[index]) ? boostWeight : 0;
        if (usesCategoryRules) {
            weight += getCategoryWeight(filter_.getCategoryAction(catalog_.getCategory(candidates[index])));
        }
        scores[index] += unit * weight;
    }
}

ScoredItems Ranker::appendTopCandidates(ScoredItems list, CategoryIndex target, std::span<const ItemIndex> candidates,
                                        const RankOptions& options) const {
    const FilterOptions& filterOptions = filter_.getFilterOptions();
    const auto isExcluded = [&](ItemIndex item) {
        return !filter_.isAllowed(item) || containsItem(list, item) ||
               std::ranges::binary_search(options.excludedItems, item);
    };
    // Filters can exclude most candidates, and score adjustments depend on all allowed ones. In every other case it is
    // faster to score first and to test only the top candidates.
    const bool filtersFirst = filterOptions.countActive() > 0 || needsScoreAdjustment(target, options);
    std::vector<ItemIndex> allowedItems;
    if (filtersFirst) {
        std::ranges::remove_copy_if(candidates, std::back_inserter(allowedItems), isExcluded);
        candidates = allowedItems;
    }
    std::vector<float> scores = scorer_->scoreItems(target, candidates);
    if (needsScoreAdjustment(target, options)) {
        adjustScores(scores, candidates, target, options);
    }
    std::vector<int> topIndices = findTopKIndices(scores, filterOptions.distinct ? SIZE_MAX : options.count);
    if (!filtersFirst && std::ranges::any_of(topIndices, [&](int index) { return isExcluded(candidates[index]); })) {
        std::ranges::transform(candidates, scores, scores.begin(),
                               [&](ItemIndex item, float score) { return isExcluded(item) ? NAN : score; });
        topIndices = findTopKIndices(scores, options.count);
    }
    list.reserve(std::min(options.count, list.size() + topIndices.size()));
    for (const int index : topIndices) {
        if (list.size() < options.count && findDuplicate(list, candidates[index]) == noItem) {
            list.push_back({.item = candidates[index], .score = scores[index]});
        }
    }
    return list;
}

// Quadruples the request until the allowed items number at least 80% of the first result. From an eighth of the
// category on, exact search is used instead.
std::optional<std::vector<ItemIndex>> Ranker::retrieveCandidates(CategoryIndex target,
                                                                 const RankOptions& options) const {
    const std::size_t categorySize = catalog_.getCategoryItems(target).size();
    std::size_t firstResultCount = 0;
    for (std::size_t requestedCount = std::min(options.count, categorySize) + 1;
         firstResultCount == 0 || requestedCount < categorySize / 8;
         requestedCount = 4 * std::max(requestedCount, firstResultCount)) {
        auto items = scorer_->retrieveCandidates(target, requestedCount, options.search);
        if (!items || items->empty()) {
            break;
        }
        std::ranges::sort(*items);
        items->erase(std::ranges::unique(*items).begin(), items->end());
        if (firstResultCount == 0) {
            firstResultCount = items->size();
        }
        std::erase_if(*items, [&](ItemIndex item) { return !filter_.isAllowed(item); });
        if (items->size() * 5 >= firstResultCount * 4) {
            return items;
        }
    }
    return std::nullopt;
}

ScoredItems Ranker::rankInCategory(CategoryIndex target, const RankOptions& options) const {
    const ItemPredicate isInTarget = [&](ItemIndex item) { return catalog_.getCategory(item) == target; };
    const ScoredItems decided = scoreDecidedItems(isInTarget, options.count);
    if (scorer_->getScorableItems() != nullptr) {
        return appendTopCandidates(decided, target, selectCandidates(isInTarget), options);
    }
    if (options.search != SearchMode::Exact && options.discovery == 0 && options.customerScores.empty() &&
        std::ranges::none_of(boostedItems_, isInTarget)) {
        if (auto items = retrieveCandidates(target, options)) {
            // An HNSW graph can have unreachable nodes, so a list that is too short falls back to exact search.
            if (ScoredItems list = appendTopCandidates(decided, target, *items, options);
                list.size() == options.count) {
                return list;
            }
        }
    }
    return appendTopCandidates(decided, target, catalog_.getCategoryItems(target), options);
}

// The labeled complementary categories, or all categories if there are none. Pinned and boosted categories come first.
std::vector<CategoryIndex> Ranker::selectTargetCategories(const std::function<bool(CategoryIndex)>& isAllowed) const {
    std::vector<CategoryIndex> targets;
    for (const CategoryGraph::Edge& edge : labelStatistics_.categoryGraph.getEdges(seedCategory_)) {
        if (isAllowed(edge.target)) {
            targets.push_back(edge.target);
        }
    }
    const bool usesAllCategories = targets.empty();
    const auto getWeight = [&](CategoryIndex category) {
        return getCategoryWeight(filter_.getCategoryAction(category));
    };
    for (CategoryIndex category = 0; category < catalog_.getCategoryCount(); ++category) {
        if (isAllowed(category) &&
            (usesAllCategories || (getWeight(category) > 0 && !std::ranges::contains(targets, category)))) {
            targets.push_back(category);
        }
    }
    std::ranges::stable_sort(targets, std::greater{}, getWeight);
    return targets;
}

ScoredItems Ranker::rankAcrossCategories(const RankOptions& options, const std::vector<bool>& allowedCategories) const {
    const auto isAllowed = [&](CategoryIndex category) {
        if (category == noCategory) {
            return catalog_.getCategoryCount() == 0;
        }
        return category != seedCategory_ && (allowedCategories.empty() || allowedCategories[category]);
    };
    ScoredItems merged = scoreDecidedItems([](ItemIndex) { return true; }, options.count);
    if (!needsTarget_) {
        const std::vector<ItemIndex> candidates =
            selectCandidates([&](ItemIndex item) { return isAllowed(catalog_.getCategory(item)); });
        return appendTopCandidates(std::move(merged), noCategory, candidates, options);
    }
    std::vector<ScoredItems> lists;
    std::size_t maxListSize = 0;
    for (const CategoryIndex target : selectTargetCategories(isAllowed)) {
        if (lists.size() >= options.count) {
            break;
        }
        if (ScoredItems list = rankInCategory(target, options); !list.empty()) {
            maxListSize = std::max(maxListSize, list.size());
            lists.push_back(std::move(list));
        }
    }
    // A decided item is also at the front of its category's list, so that category adds nothing in that round.
    const bool hasDecidedItems = !merged.empty();
    for (std::size_t round = 0; round < maxListSize; ++round) {
        for (const ScoredItems& list : lists) {
            if (round < list.size() && merged.size() < options.count &&
                (!hasDecidedItems || !containsItem(merged, list[round].item)) &&
                findDuplicate(merged, list[round].item) == noItem) {
                merged.push_back(list[round]);
            }
        }
    }
    return merged;
}

ScoredItems Ranker::rankCatalog(const RankOptions& options) const {
    return appendTopCandidates({}, noCategory, selectCandidates([](ItemIndex) { return true; }), options);
}

RankExplanation Ranker::explainRank(ItemIndex item, CategoryIndex target, const RankOptions& options) const {
    using Kind = RankExplanation::Kind;
    const ScoredItems list = rankItems(target, options);
    const CategoryIndex category = catalog_.getCategory(item);
    if (containsItem(list, item)) {
        return {.kind = Kind::Listed, .rank = findRank(list, item)};
    }
    if (!filter_.isAllowed(item)) {
        return {.kind = Kind::Excluded, .exclusion = filter_.explainExclusion(item)};
    }
    if (category == noCategory && catalog_.getCategoryCount() > 0) {
        return {.kind = Kind::Uncategorized};
    }
    if (target == noCategory && category == seedCategory_ && category != noCategory) {
        return {.kind = Kind::SameCategory};
    }
    if (std::isnan(scorer_->scoreItems(category, std::array{item}).front())) {
        return {.kind = Kind::Unscored};
    }
    if (const ItemIndex duplicate = findDuplicate(list, item); duplicate != noItem) {
        return {.kind = Kind::DuplicateOfListed, .duplicateId = catalog_[duplicate].id};
    }
    RankOptions fullOptions = options;
    fullOptions.count = SIZE_MAX;
    fullOptions.search = SearchMode::Exact;
    const ScoredItems fullList = rankItems(category, fullOptions);
    if (!containsItem(fullList, item)) {
        return {.kind = Kind::DuplicateOfHigherRanked};
    }
    return {.kind = target != noCategory && target != category ? Kind::OtherCategory : Kind::BelowCutoff,
            .rank = findRank(fullList, item),
            .candidateCount = fullList.size(),
            .categoryName = catalog_[item].category};
}

} // namespace goeswith
