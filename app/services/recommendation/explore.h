#pragma once

#include "app/services/recommendation/image_search.h"
#include "app/services/recommendation/link_lists.h"
#include "core/ranking/set_completion.h"

namespace goeswith {

/// The customer that a list is personalized for, and the run that scores items for them.
struct Personalization {
    CustomerIndex customer = noCustomer;
    Run run;
};

/// A request for the list of one seed.
struct RecommendRequest {
    /// `noItem` selects the external image `imagePath`, of the category `imageCategory`.
    ItemIndex seedItem = noItem;
    Path imagePath;
    std::string imageCategory;
    /// `noCategory` requests the published list.
    CategoryIndex targetCategory = noCategory;
    RankOptions options;
    std::optional<Personalization> personalization;
    /// Without a target category: use the paper's round robin over complementary categories, not the published list.
    bool usesRoundRobin = false;
    /// If set, the published list comes from this run instead of the requested one.
    std::optional<Run> publishedRun;
    bool needsExplanations = true;
};

enum class EmptyListReason {
    /// The model scores only items that co-occurred with the seed, and the seed is not in its training data.
    UnknownSeed,
    /// The model scores only items that co-occurred with the seed, and none of them is a candidate.
    NoScorableCandidate,
    /// No candidate passes the filters.
    Filtered,
    NoCandidate
};

struct RecommendResponse {
    std::shared_ptr<const LoadedModel> loadedModel;
    ScoredItems suggestions;
    /// One for each suggestion. Empty if they were not requested, or cannot be given for an external seed.
    std::vector<Explanation> explanations;
    /// Set if `suggestions` is empty.
    std::optional<EmptyListReason> emptyReason;
    /// The recall@10 of the HNSW index against exact search, if an index is in use, and the duration of each search.
    std::optional<double> recall;
    double indexMilliseconds = 0;
    double exactMilliseconds = 0;
};

/// Returns the category list or the published list that `request` asks for, under the current rules.
RecommendResponse recommendItems(const WorkspaceContext& context, ImageSearch& imageSearch, const Run& run,
                                 const RecommendRequest& request);

/// Returns the top items of the whole catalog, ignoring `request.targetCategory`.
RecommendResponse findSimilarItems(const WorkspaceContext& context, ImageSearch& imageSearch, const Run& run,
                                   const RecommendRequest& request);

/// Explains the position or the absence of `item` in the result of `recommendItems`.
ItemRankExplanation explainItemRank(const WorkspaceContext& context, ImageSearch& imageSearch, const Run& run,
                                    const RecommendRequest& request, ItemIndex item);

/// The number of categories in a completed set, unless the user selects them.
inline constexpr std::size_t defaultSlotCount = 4;

/// Returns an item, or `noItem`, for each slot of `request`.
std::vector<ItemIndex> recommendSet(const LoadedModel& model, const RuleSet& rules,
                                    const SetCompletionRequest& request);

/// Reduces the latency of later requests: builds the category indexes of `model`, its link scorer if it is the
/// published run, and loads its trained ablation variants. Stops once `isStale` returns true.
void preloadModels(const ModelCache& modelCache, const LoadedModel& model, const std::function<bool()>& isStale);

} // namespace goeswith
