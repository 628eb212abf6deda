#pragma once

#include "core/links/seed_evidence.h"

namespace goeswith {

/// The columns of the feature row for one seed and one candidate. Stored models refer to them by index, so any change
/// must increase `linkFeatureVersion`.
enum LinkFeature : std::size_t {
    // The seed's own baskets.
    SharedCount,
    SharedWeight,
    SharedShare,
    SharedRecentShare,
    SharedLatestShare,
    SharedSmallShare,
    SharedCosine,
    SharedReverseShare,
    SharedLift,
    SharedTrendShare,
    // The baskets of items similar to the seed.
    SharpVotes,
    BroadVotes,
    SharpVotesLift,
    BroadVotesLift,
    CategoryVotes,
    // Second-order co-purchases, through the seed's partners and its neighbors' partners.
    TwoHops,
    TwoHopsLift,
    VotedTwoHops,
    GraphCosine,
    // The candidate's similarity to those partners.
    PartnerSimilarity,
    MaxPartnerSimilarity,
    VotedSimilarity,
    ProfileTerms,
    ProfileImage,
    // Words and attributes that seed and candidate share.
    TermCosine,
    TitleCosine,
    RelativeTermCosine,
    TermShare,
    RelatedShare,
    MaxTermShare,
    AttributeAffinitySum,
    IdPrefixLength,
    IdDistance,
    // Image similarity.
    ShapeCosine,
    ColorCosine,
    // The neural network.
    NetworkScore,
    NetworkMargin,
    NetworkShare,
    // The candidate's sales and category.
    CandidateCount,
    CandidateShare,
    CandidateRecentShare,
    CandidateLatestShare,
    CandidateSmallShare,
    CandidateTrend,
    PeerShare,
    PeerTrend,
    CandidateFirstAge,
    CandidateLastAge,
    CategoryRate,
    CategoryPopularity,
    CategorySize,
    // Context features, which explanations do not report.
    SeedCount,
    SeedWeight,
    SeedRecentCount,
    SeedLastAge,
    SeedFirstAge,
    SeedPartnerCount,
    NeighborWeight,
    IsSameCategory,
    CandidatePrice,
    PriceRatio,
    /// The log-odds of the fixed-weight model, and their difference from those of the seed's best candidate.
    PriorLogit,
    PriorMargin,
    /// One for each of `ContentIndex::getAttributeNames`.
    FirstAttributeAffinity,
    LinkFeatureCount = FirstAttributeAffinity + ContentIndex::maxAttributeCount
};

inline constexpr int linkFeatureVersion = 1;

/// The log-odds of `probability`, which is first clamped to [1e-6, 0.95].
float computeLogit(float probability);

/// One row of `LinkFeatureCount` columns for each candidate. A row does not depend on the other candidates.
Matrix computeLinkFeatures(const SeedEvidence& evidence, std::span<const ItemIndex> candidates);

} // namespace goeswith
