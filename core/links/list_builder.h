#pragma once

#include "core/links/link_scorer.h"
#include "core/ranking/ranker.h"

namespace goeswith {

/// Suggestions fill a product's list up to this many links.
inline constexpr std::size_t publishedListLength = 8;

/// Whether lists may contain products of the seed's own category under `mode`.
bool admitsOwnCategory(const Catalog& catalog, OwnCategoryMode mode);
/// The maximum number of lists that may suggest one product: all of `listCount` up to 200, decreasing linearly to 19.5%
/// at 500.
std::size_t getExposureLimit(std::size_t listCount);

/// Why a product that the rules allow is not in a list.
enum class ListOmission { None, Unavailable, OwnCategory, Improbable, Overexposed, NearDuplicate, Outranked };

/// Builds published lists from link scores. It diversifies categories, removes near-duplicates, and limits the number
/// of lists that contain one product. Thread-safe.
class ListBuilder {
public:
    /// Called only if `table` is insufficient: for an external seed, or if the rules remove most candidates of a seed.
    using ScorerProvider = std::function<const LinkScorer&()>;

    /// Computes the exposure allocation under the filters, item rules and category rules of `rules`.
    ListBuilder(Dataset dataset, std::shared_ptr<const LinkTable> table, ScorerProvider getScorer,
                std::shared_ptr<const RuleSet> rules);

    /// Whether the allocation holds for `rules`, which is so if they differ from the constructor's only in pair rules.
    bool isValidFor(const RuleSet& rules) const;
    /// Returns the pinned and approved products, then the suggestions. A score is a probability, or 0 for a product
    /// that is not a candidate. A shorter list is a prefix of a longer one. `candidateFilter` must be that of `seed`.
    ScoredItems buildList(const Seed& seed, const CandidateFilter& candidateFilter, const RankOptions& options) const;
    /// The link probability; 0 if `item` is not a candidate of `seedItem` or may not be suggested for it.
    float getProbability(ItemIndex seedItem, ItemIndex item) const;
    /// Why `item` is not in `list`, which must be the result of `buildList` for `seed`.
    ListOmission findOmission(const Seed& seed, const CandidateFilter& candidateFilter, const ScoredItems& list,
                              ItemIndex item) const;

private:
    /// Orders the links that compete for one product.
    struct Priority {
        /// The seed's sales times the link probability.
        float expectedSales = 0;
        /// Breaks ties.
        ItemIndex seedItem = noItem;

        auto operator<=>(const Priority&) const = default;
    };

    bool isAvailable(ItemIndex item) const;
    bool hasNearDuplicate(const ScoredItems& list, ItemIndex item) const;
    bool isAdmitted(CategoryIndex seedCategory, ItemIndex item) const;
    Priority getPriority(ItemIndex seedItem, float probability) const;
    bool isWithinExposure(ItemIndex seedItem, SparseEntry link) const;
    /// Scores `seed` again under its rules. Returns nullopt if the table's row is sufficient.
    std::optional<std::vector<SparseEntry>> rescoreSeed(const Seed& seed, const CandidateFilter& candidateFilter) const;
    SparseRow getRow(ItemIndex seedItem) const;
    std::vector<SparseEntry> listCandidates(const Seed& seed, const CandidateFilter& candidateFilter) const;
    /// The probabilities of `links`, adjusted for boosts, discovery and customer scores, and scaled to a maximum of 1.
    std::vector<float> computeUtilities(SparseRow links, const CandidateFilter& candidateFilter,
                                        const RankOptions& options) const;
    void allocateExposure();

    Dataset dataset_;
    const Catalog& catalog_;
    std::shared_ptr<const LinkTable> table_;
    ScorerProvider getScorer_;
    std::shared_ptr<const RuleSet> rules_;
    bool admitsOwnCategory_;
    /// For each item, the first item that is a variant of the same product.
    std::vector<ItemIndex> variantGroups_;
    /// For each item, the result of `rescoreSeed`.
    std::vector<std::optional<std::vector<SparseEntry>>> rescoredRows_;
    /// For each item, the minimum priority of a link to it.
    std::vector<Priority> minPriorities_;
};

} // namespace goeswith
