#pragma once

#include "core/ranking/recommender.h"
#include "core/rules/candidate_filter.h"

#include <functional>

namespace goeswith {

struct ScoredItem {
    ItemIndex item = 0;
    float score = 0;
};

/// A ranked list, best first.
using ScoredItems = std::vector<ScoredItem>;

struct RankOptions {
    /// The maximum length of the list.
    std::size_t count = 10;
    SearchMode search = SearchMode::Exact;
    /// From -1, which favors bestsellers, to 1, which favors the long tail. A nonzero value forces exact search.
    float discovery = 0;
    /// A customer's score for each catalog item, with NaN where unknown. Empty for a list that is not personalized.
    std::span<const float> customerScores = {};
    /// Sorted items to omit, such as those that the customer already has.
    std::span<const ItemIndex> excludedItems = {};
};

/// The model-independent statistics of a run's training labels.
struct LabelStatistics {
    LabelStatistics(const Catalog& catalog, const ItemPairs& pairs);

    CategoryGraph categoryGraph;
    /// For each item, the number of seed items that it complements.
    std::vector<int> popularity;
};

/// An item's rank in a list, or the reason for its absence.
struct RankExplanation {
    enum class Kind {
        /// It is in the list, at `rank`.
        Listed,
        /// A status, rule or filter excludes it; see `exclusion`.
        Excluded,
        Uncategorized,
        /// It has the seed's category, which a list across categories omits.
        SameCategory,
        /// The model has no score for it.
        Unscored,
        /// It is a near-duplicate of the listed item `duplicateId`.
        DuplicateOfListed,
        /// It is a near-duplicate of a higher-ranked item that is not listed either.
        DuplicateOfHigherRanked,
        /// It is not in the target category. It has `rank` among the `candidateCount` items of `categoryName`.
        OtherCategory,
        /// The list is too short for it. It has `rank` among the `candidateCount` items of `categoryName`.
        BelowCutoff
    };

    Kind kind = Kind::Listed;
    /// From 1.
    std::size_t rank = 0;
    std::size_t candidateCount = 0;
    /// Empty if the catalog has no categories.
    std::string categoryName;
    std::string duplicateId;
    Exclusion exclusion;
};

/// Builds ranked lists for one seed: the pinned and approved items, followed by the highest-scoring allowed items.
/// A list never contains the seed, and ties go to the lower item index.
class Ranker {
public:
    /// All arguments except `seed` must outlive this object. `imageFeatures`, which may be null, is used to detect
    /// near-duplicates.
    Ranker(const Catalog& catalog, const LabelStatistics& labelStatistics, const Recommender& recommender,
           const Seed& seed, const RuleSet& rules = getEmptyRuleSet(), const ImageFeatures* imageFeatures = nullptr);

    /// Category-aware recommendation (paper, section 3).
    ScoredItems rankInCategory(CategoryIndex target, const RankOptions& options) const;

    /// Recommendation without a target category (paper, section 6.2.1). Interleaves the lists of the complementary
    /// categories round-robin, in descending order of label count; if the model needs no target, ranks all other
    /// categories together. `allowedCategories` is a mask indexed by category; an empty mask allows all.
    ScoredItems rankAcrossCategories(const RankOptions& options, const std::vector<bool>& allowedCategories = {}) const;

    /// Ranks the whole catalog, including the seed's category, for similar items or for a customer. Pinned and approved
    /// items are not moved to the front.
    ScoredItems rankCatalog(const RankOptions& options) const;

    /// Ranks across categories if `target` is `noCategory`, and otherwise within `target`.
    ScoredItems rankItems(CategoryIndex target, const RankOptions& options) const {
        return target == noCategory ? rankAcrossCategories(options) : rankInCategory(target, options);
    }

    /// Explains the rank or absence of `item` in `rankItems(target, options)`.
    RankExplanation explainRank(ItemIndex item, CategoryIndex target, const RankOptions& options) const;

    const SeedScorer& getScorer() const { return *scorer_; }
    const CandidateFilter& getFilter() const { return filter_; }

private:
    using ItemPredicate = std::function<bool(ItemIndex)>;

    /// The first `count` pinned or approved items that satisfy `predicate`.
    ScoredItems scoreDecidedItems(const ItemPredicate& predicate, std::size_t count) const;
    std::vector<ItemIndex> selectCandidates(const ItemPredicate& predicate) const;
    std::vector<CategoryIndex> selectTargetCategories(const std::function<bool(CategoryIndex)>& isAllowed) const;
    bool needsScoreAdjustment(CategoryIndex target, const RankOptions& options) const;
    /// Adds the discovery, personalization and boost terms to the `scores` of `candidates`.
    void adjustScores(std::vector<float>& scores, std::span<const ItemIndex> candidates, CategoryIndex target,
                      const RankOptions& options) const;
    /// Extends `list` to at most `options.count` items with the highest-scoring allowed `candidates`.
    ScoredItems appendTopCandidates(ScoredItems list, CategoryIndex target, std::span<const ItemIndex> candidates,
                                    const RankOptions& options) const;
    /// The allowed candidates from the model's index, or nullopt if the whole category must be scored.
    std::optional<std::vector<ItemIndex>> retrieveCandidates(CategoryIndex target, const RankOptions& options) const;
    /// `findNearDuplicate` if `FilterOptions::distinct` is set, and otherwise `noItem`.
    ItemIndex findDuplicate(const ScoredItems& list, ItemIndex item) const;

    const Catalog& catalog_;
    const LabelStatistics& labelStatistics_;
    const ImageFeatures* imageFeatures_;
    std::unique_ptr<SeedScorer> scorer_;
    CandidateFilter filter_;
    std::vector<ItemIndex> decidedItems_;
    std::vector<ItemIndex> boostedItems_;
    bool needsTarget_;
    CategoryIndex seedCategory_;
};

/// The first item of `list` that is a near-duplicate of `item`, or `noItem`. Two items are near-duplicates if their
/// image similarity exceeds 0.95 or, when either has no image, if their titles are equal. `imageFeatures` may be null.
ItemIndex findNearDuplicate(const Catalog& catalog, const ImageFeatures* imageFeatures, const ScoredItems& list,
                            ItemIndex item);

/// Computes `scores` += `weight` * `values` / (standard deviation of `values`). A NaN value counts as the mean.
/// Does nothing if the standard deviation is 0.
void addStandardized(std::span<float> scores, std::span<const float> values, float weight);

/// The recall of the `approximate` list against the `exact` one. An item that ties with the last of `exact` counts as
/// a match. Returns 1 if `exact` is empty.
double computeRecall(const ScoredItems& approximate, const ScoredItems& exact);

} // namespace goeswith
