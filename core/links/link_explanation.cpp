#include "core/links/link_explanation.h"

#include "core/math/top_k.h"

namespace goeswith {
namespace {

constexpr std::size_t maxEvidenceCount = 3;
/// A kind of evidence is reported if it adds at least this much to the log-odds, and at least this fraction of the
/// largest contribution.
constexpr float minContribution = 0.2F;
constexpr float minRelativeContribution = 0.25F;
/// A link has low confidence if its probability is below both this value and this multiple of a random product's.
constexpr float lowConfidenceProbability = 0.02F;
constexpr float lowConfidenceLift = 10;
constexpr std::size_t maxSharedWordCount = 3;

using Contributions = std::array<float, linkEvidenceCount>;

/// Consecutive features that count as one kind of evidence. A group ends where the next one begins.
struct FeatureGroup {
    LinkFeature firstFeature;
    /// Empty for features that explanations do not report.
    std::optional<LinkEvidence> evidence;
};

constexpr std::array<FeatureGroup, 11> featureGroups{{
    {SharedCount, LinkEvidence::OwnOrders},
    {SharpVotes, LinkEvidence::SimilarSeeds},
    {TwoHops, LinkEvidence::CommonPartners},
    {PartnerSimilarity, LinkEvidence::SimilarPartners},
    {TermCosine, LinkEvidence::SharedTerms},
    {ShapeCosine, LinkEvidence::Image},
    {NetworkScore, LinkEvidence::Network},
    {CandidateCount, LinkEvidence::Sales},
    {SeedCount, std::nullopt},
    {FirstAttributeAffinity, LinkEvidence::SharedTerms},
    {LinkFeatureCount, std::nullopt},
}};

/// The contribution of each kind of evidence, in log-odds relative to a random product. The fixed-weight model's
/// contribution is divided in proportion to its terms.
Contributions attributeScore(const LinkScorer& scorer, std::span<const float> features, const PriorTerms& prior) {
    const std::vector<float> featureContributions = scorer.getModel().trees.computeContributions(features);
    Contributions contributions{};
    const auto getContribution = [&](LinkEvidence evidence) -> float& {
        return contributions[std::to_underlying(evidence)];
    };
    for (const auto& [group, nextGroup] : featureGroups | std::views::pairwise) {
        if (const auto& [begin, evidence] = group; evidence) {
            getContribution(*evidence) += std::reduce(featureContributions.begin() + begin,
                                                      featureContributions.begin() + nextGroup.firstFeature);
        }
    }
    const float priorContribution = features[PriorLogit] -
                                    computeLogit(scorer.getSources().orders.getRandomProbability()) +
                                    featureContributions[PriorLogit] + featureContributions[PriorMargin];
    for (const auto& [evidence, term] : {std::pair(LinkEvidence::OwnOrders, prior.ownOrders),
                                         {LinkEvidence::SimilarSeeds, prior.similarSeeds},
                                         {LinkEvidence::CommonPartners, prior.twoHops},
                                         {LinkEvidence::SimilarPartners, prior.similarPartners},
                                         {LinkEvidence::SharedTerms, prior.sharedTerms},
                                         {LinkEvidence::Sales, prior.bestseller}}) {
        getContribution(evidence) += term > 0 ? priorContribution * term / prior.getSum() : 0;
    }
    // A tree can give a positive contribution to the absence of a signal, which must not be reported as evidence.
    for (const auto& [evidence, value] : {std::pair(LinkEvidence::OwnOrders, features[SharedCount]),
                                          {LinkEvidence::SimilarSeeds, features[BroadVotes]},
                                          {LinkEvidence::CommonPartners, prior.twoHops},
                                          {LinkEvidence::SimilarPartners, prior.similarPartners},
                                          {LinkEvidence::SharedTerms, features[TermCosine]},
                                          {LinkEvidence::Image, std::max(features[ShapeCosine], features[ColorCosine])},
                                          {LinkEvidence::Sales, features[CandidateCount]}}) {
        getContribution(evidence) = value > 0 ? getContribution(evidence) : 0;
    }
    return contributions;
}

/// The title words and attribute values that `seed` and `item` have in common, rarest first.
std::vector<std::string> findSharedTerms(const ContentIndex& content, const EncodedItem& seed,
                                         const EncodedItem& item) {
    std::vector<SparseEntry> shared;
    std::ranges::set_intersection(item.terms, seed.terms, std::back_inserter(shared), {}, &SparseEntry::column,
                                  &SparseEntry::column);
    std::ranges::stable_sort(shared, {}, [&](SparseEntry term) { return content.getPostings(term.column).size(); });
    std::vector<std::string> texts;
    for (const SparseEntry term : shared) {
        const std::string text = content.getTermText(term.column);
        const bool isCommon =
            content.getPostings(term.column).size() * 2 > static_cast<std::size_t>(content.getCatalog().size());
        const bool isListed =
            std::ranges::any_of(texts, [&](const std::string& other) { return other.contains(text); });
        if (text.size() > 2 && !isCommon && !isListed && texts.size() < maxSharedWordCount) {
            texts.push_back(text);
        }
    }
    return texts;
}

} // namespace

std::vector<Explanation> explainLinks(const LinkScorer& scorer, const PurchaseIndex& purchases, const Seed& seed,
                                      std::span<const ItemIndex> items) {
    const LinkSources& sources = scorer.getSources();
    const SeedEvidence seedEvidence(sources, seed);
    const Matrix features = computeLinkFeatures(seedEvidence, items);
    const std::vector<float> probabilities = scorer.getModel().predict(features);
    std::vector<Explanation> explanations;
    for (const auto [index, item] : std::views::enumerate(items)) {
        Explanation& explanation = explanations.emplace_back();
        explanation.coPurchaseCount = seed.item == noItem ? 0 : purchases.countCoPurchases(seed.item, item);
        explanation.probability = probabilities[index];
        explanation.isLowConfidence =
            probabilities[index] <
            std::min(lowConfidenceProbability, lowConfidenceLift * sources.orders.getRandomProbability());
        const Contributions contributions =
            attributeScore(scorer, features.getRow(index),
                           seedEvidence.computePriorTerms(item, seedEvidence.buffers.signals.get(item)));
        const float maxContribution = std::ranges::max(contributions);
        for (const int evidence : findTopKIndices(
                 contributions, maxEvidenceCount,
                 std::min(maxContribution / 2, std::max(minContribution, minRelativeContribution * maxContribution)))) {
            explanation.evidence.push_back(static_cast<LinkEvidence>(evidence));
        }
        if (std::ranges::contains(explanation.evidence, LinkEvidence::SharedTerms)) {
            explanation.sharedTerms = findSharedTerms(sources.content, seedEvidence.seedContent, sources.content[item]);
        }
        if (std::ranges::contains(explanation.evidence, LinkEvidence::SimilarSeeds)) {
            for (const SparseEntry neighbor : seedEvidence.neighbors.similar) {
                if (const int count = neighbor.column == item ? 0 : purchases.countCoPurchases(neighbor.column, item);
                    count > 0) {
                    explanation.similarSeeds.push_back({.item = neighbor.column, .coPurchaseCount = count});
                }
            }
            std::ranges::stable_sort(explanation.similarSeeds, std::greater{},
                                     &Explanation::SimilarSeed::coPurchaseCount);
        }
    }
    return explanations;
}

} // namespace goeswith
