#include "core/links/link_features.h"

namespace goeswith {
namespace {

/// The value of the network features if the seed was not translated into the category.
constexpr float missingScore = -100;
/// Ages are clipped to this value, because greater ones do not occur in every training fold.
constexpr float maxAge = 0.3F;

float computeDot(SparseRow row, const SparseAccumulator<float>& weights) {
    return std::ranges::fold_left(
        row, 0.0F, [&](float sum, SparseEntry entry) { return sum + entry.value * weights.get(entry.column); });
}

/// `fillContentFeatures` must have filled `row` already.
void fillOrderFeatures(const SeedEvidence& evidence, ItemIndex candidate, std::span<float> row) {
    const Catalog& catalog = evidence.sources.content.getCatalog();
    const OrderStatistics& orders = evidence.sources.orders;
    const ContentStatistics& statistics = evidence.sources.statistics;
    const ItemSignals signals = evidence.buffers.signals.get(candidate);
    const BasketCounts& shared = signals.shared;
    const BasketCounts& seed = evidence.seedSales.seedBaskets;
    const ItemSales& sales = orders.getSales(candidate);
    const BasketCounts& mean = orders.getMeanBasket();
    const BasketCounts& total = orders.getTotal();
    const float popularity = orders.getSmoothedSales(candidate) / total.count;
    const CategoryIndex category = catalog.getCategory(candidate);

    row[CandidateCount] = sales.baskets.count;
    row[CandidateShare] = sales.baskets.weighted / total.weighted;
    row[CandidateRecentShare] = sales.baskets.recent / total.recent;
    row[CandidateLatestShare] = sales.baskets.latest / total.latest;
    row[CandidateSmallShare] = sales.baskets.small / total.small;
    row[CandidateTrend] = (row[CandidateLatestShare] + 1 / total.count) / (row[CandidateShare] + 1 / total.count);
    row[PeerShare] = statistics.getPeerSales(candidate).mean / total.count;
    row[PeerTrend] = statistics.getPeerSales(candidate).trend;
    row[SeedLastAge] = std::min(evidence.seedSales.lastAge, maxAge);
    row[SeedFirstAge] = std::min(evidence.seedSales.firstAge, maxAge);
    if (evidence.seedItem != noItem) {
        row[GraphCosine] = dot(statistics.getEmbedding(evidence.seedItem), statistics.getEmbedding(candidate));
    }
    row[CandidateFirstAge] = std::min(sales.firstAge, maxAge);
    row[CandidateLastAge] = std::min(sales.lastAge, maxAge);
    row[CategoryRate] = evidence.getCategorySignals(candidate).rate;
    row[CategoryPopularity] = row[CategoryRate] * sales.categoryShare;
    row[CategorySize] = category == noCategory ? 0 : static_cast<float>(catalog.getCategoryItems(category).size());

    row[SharedCount] = shared.count;
    row[SharedShare] = shared.weighted / (seed.weighted + mean.weighted);
    row[SharedRecentShare] = shared.recent / (seed.recent + 2 * mean.recent);
    row[SharedLatestShare] = shared.latest / (seed.latest + 8 * mean.latest);
    row[SharedSmallShare] = shared.small / (seed.small + 2 * mean.small);
    row[SharedReverseShare] = shared.weighted / (sales.baskets.weighted + mean.weighted);
    row[SharedCosine] = std::sqrt(row[SharedShare] * row[SharedReverseShare]);
    row[SharedLift] = row[SharedShare] / popularity;
    row[SharedTrendShare] = row[SharedShare] * row[CandidateTrend];

    row[SharpVotes] = signals.sharpVotes;
    row[BroadVotes] = signals.broadVotes;
    row[SharpVotesLift] = signals.sharpVotes / popularity;
    row[BroadVotesLift] = signals.broadVotes / popularity;
    row[CategoryVotes] = evidence.getCategorySignals(candidate).votes;
    row[TwoHops] = signals.twoHops;
    row[TwoHopsLift] = signals.twoHops / popularity;
    row[VotedTwoHops] = signals.votedTwoHops;
    row[PartnerSimilarity] = signals.partnerSimilarity;
    row[MaxPartnerSimilarity] = signals.maxPartnerSimilarity;
    row[VotedSimilarity] = signals.votedSimilarity;
    row[RelatedShare] = signals.relatedShare;
    row[SharedWeight] = orders.countEffectiveBaskets(shared);
    row[SeedWeight] = orders.countEffectiveBaskets(seed);
    row[TermShare] = signals.termShare;

    row[SeedCount] = seed.count;
    row[SeedRecentCount] = seed.recent / mean.recent;
    row[SeedPartnerCount] = evidence.seedSales.partnerCount;
    row[NeighborWeight] = evidence.neighborWeight;
    const PriorTerms prior = evidence.computePriorTerms(candidate, signals);
    // These two cosines are too expensive for candidate generation, so they correct the fixed-weight model here.
    const float correction = std::exp(row[RelativeTermCosine] + 1.3F * row[GraphCosine] - 1);
    row[PriorLogit] = computeLogit(prior.ownOrders + correction * (prior.getSum() - prior.ownOrders));
    row[PriorMargin] = row[PriorLogit] - computeLogit(evidence.bestPrior);
}

void fillContentFeatures(const SeedEvidence& evidence, ItemIndex candidate, std::span<float> row) {
    const ContentIndex& content = evidence.sources.content;
    const ContentStatistics& statistics = evidence.sources.statistics;
    const EncodedItem& item = content[candidate];
    row[TermCosine] = computeDot(item.terms, evidence.buffers.terms);
    row[TitleCosine] = computeDot(item.titleTerms, evidence.buffers.titleTerms);
    row[RelativeTermCosine] = evidence.neighbors.related.empty()
                                  ? 0
                                  : std::min(1.0F, row[TermCosine] / evidence.neighbors.related.front().value);
    row[ProfileTerms] = computeDot(item.terms, evidence.buffers.termProfile);
    for (const SparseEntry term : item.terms) {
        if (evidence.buffers.terms.get(term.column) > 0) {
            row[MaxTermShare] =
                std::max(row[MaxTermShare], statistics.getTermRate(term.column) /
                                                static_cast<float>(content.getPostings(term.column).size() - 1));
        }
    }
    if (!item.image.empty()) {
        row[ProfileImage] = computeCosine(item.image, evidence.imageProfile);
    }
    if (!item.image.empty() && !evidence.seedContent.image.empty()) {
        const std::size_t shapeWidth = item.image.size() - content.getColorWidth();
        row[ShapeCosine] =
            dot(std::span(item.image).first(shapeWidth), std::span(evidence.seedContent.image).first(shapeWidth));
        row[ColorCosine] =
            dot(std::span(item.image).subspan(shapeWidth), std::span(evidence.seedContent.image).subspan(shapeWidth));
    }
    for (std::size_t attribute = 0; attribute < item.attributeValues.size(); ++attribute) {
        const float affinity = statistics.getAttributeAffinity(
            attribute, evidence.seedContent.attributeValues[attribute], item.attributeValues[attribute]);
        row[FirstAttributeAffinity + attribute] = affinity;
        row[AttributeAffinitySum] += affinity;
    }
    if (evidence.seedItem != noItem) {
        const std::string& id = content.getCatalog()[candidate].id;
        row[IdPrefixLength] =
            static_cast<float>(std::ranges::mismatch(id, content.getCatalog()[evidence.seedItem].id).in1 - id.begin());
        row[IdDistance] = static_cast<float>(std::abs(candidate - evidence.seedItem));
    }
    row[IsSameCategory] = evidence.isSameCategory(candidate) ? 1 : 0;
    row[CandidatePrice] = item.price;
    row[PriceRatio] = item.price > 0 && evidence.seedContent.price > 0 ? item.price / evidence.seedContent.price : 0;
}

void fillNetworkFeatures(const SeedEvidence& evidence, ItemIndex candidate, std::span<float> row) {
    const CategorySignals& category = evidence.getCategorySignals(candidate);
    if (category.query.empty()) {
        row[NetworkScore] = row[NetworkMargin] = row[NetworkShare] = missingScore;
        return;
    }
    row[NetworkScore] = dot(category.query, evidence.sources.network->getCandidateVectors().getRow(candidate));
    row[NetworkMargin] = row[NetworkScore] - category.bestScore;
    row[NetworkShare] =
        std::log(category.rate + category.votes) + row[NetworkMargin] / networkTemperature - category.logPartition;
}

} // namespace

float computeLogit(float probability) {
    const float bounded = std::clamp(probability, 1e-6F, 0.95F);
    return std::log(bounded / (1 - bounded));
}

Matrix computeLinkFeatures(const SeedEvidence& evidence, std::span<const ItemIndex> candidates) {
    Matrix features(candidates.size(), LinkFeatureCount);
    for (const auto [index, candidate] : std::views::enumerate(candidates)) {
        fillContentFeatures(evidence, candidate, features.getRow(index));
        fillOrderFeatures(evidence, candidate, features.getRow(index));
        fillNetworkFeatures(evidence, candidate, features.getRow(index));
    }
    return features;
}

} // namespace goeswith
