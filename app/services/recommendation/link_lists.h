#pragma once

#include "app/workspace/loaded_model.h"

#include <variant>

namespace goeswith {

// A model outside the complements family has no link score. For such a model, these functions use its ranking across
// categories.

/// Returns the seed's published list before it is merged with the platform's links.
ScoredItems buildPublishedList(const LoadedModel& model, const Seed& seed, const std::shared_ptr<const RuleSet>& rules,
                               const RankOptions& options);

/// Returns one explanation for each of `items`, or none if the seed is external and the model has no link score.
std::vector<Explanation> explainPublishedList(const LoadedModel& model, const Seed& seed,
                                              std::span<const ItemIndex> items);

/// An item's position in a published list, or the reason for its absence.
struct LinkStatus {
    enum class Kind {
        Listed,
        SoldOut,
        Free,
        /// The latest import lacks the item.
        NotImported,
        /// The link was deleted on the platform.
        Deleted,
        /// The filters exclude the seed's own category.
        OwnCategory,
        /// The item has reached the maximum number of lists.
        Overexposed,
        NearDuplicate,
        /// The item is a service or a fee.
        Service,
        /// The item's probability is too low.
        Outranked
    };

    Kind kind = Kind::Listed;
    /// For `Listed`: the 1-based position, if it is known.
    std::optional<std::size_t> rank = {};
    /// For `Outranked`: the probability that an order with the seed contains the item.
    float probability = 0;
};

/// Where an item ranks or why it is absent, according to the ranker, the candidate filter or the list builder.
using ItemRankExplanation = std::variant<RankExplanation, Exclusion, LinkStatus>;

/// Explains the position or the absence of `item` in the result of `buildPublishedList`.
ItemRankExplanation explainOmission(const LoadedModel& model, const Seed& seed,
                                    const std::shared_ptr<const RuleSet>& rules, ItemIndex item,
                                    const RankOptions& options);

} // namespace goeswith
