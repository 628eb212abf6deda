#include "core/links/seed_evidence.h"

namespace goeswith {
namespace {

/// The number of partners, and of voted items, that are expanded to their own partners and neighbors.
constexpr std::size_t propagatedItemCount = 30;
/// A term that occurs in more items generates no candidates.
constexpr std::size_t maxTermItemCount = 400;
/// The number of most probable categories, and the number of bestsellers that each adds as candidates.
constexpr std::size_t bestsellerCount = 20;
constexpr std::size_t translatedCategoryCount = 10;
constexpr std::size_t translatedNeighborCount = 16;

SeedEvidence::Buffers& getClearedBuffers(const ContentIndex& content) {
    thread_local SeedEvidence::Buffers buffers;
    buffers.signals.reset(content.getCatalog().size());
    buffers.terms.reset(content.getTermCount());
    buffers.titleTerms.reset(content.getTitleTermCount());
    buffers.termProfile.reset(content.getTermCount());
    return buffers;
}

void scatterRow(SparseRow row, float scale, SparseAccumulator<float>& target) {
    for (const auto [column, value] : row) {
        target[column] += scale * value;
    }
}

/// The normalizer of the neighbors' kernel weights. `pseudoWeight` reduces the total if all neighbors are dissimilar.
float sumKernels(SparseRow neighbors, float pseudoWeight) {
    return std::ranges::fold_left(neighbors, pseudoWeight,
                                  [](float sum, SparseEntry neighbor) { return sum + applyKernel(neighbor.value); });
}

} // namespace

LinkSources::LinkSources(const ContentIndex& contentIndex, const CatalogSnapshot& snapshot, std::size_t historyLength,
                         const Recommender* model)
    : content(contentIndex), orders(snapshot, content, historyLength), statistics(content, orders) {
    if (model != nullptr && !model->getCandidateVectors().empty()) {
        network = model;
        networkSearch = std::make_unique<CategorySearch>(content.getCatalog(), model->getCandidateVectors());
    }
}

SeedEvidence::SeedEvidence(const LinkSources& linkSources, const Seed& seed)
    : sources(linkSources), buffers(getClearedBuffers(sources.content)), seedItem(seed.item),
      seedContent(seedItem == noItem ? sources.content.encodeExternalItem(seed) : sources.content[seedItem]),
      neighbors(seedItem == noItem ? sources.content.findNeighbors(seedContent, noItem)
                                   : sources.content.getNeighbors(seedItem)),
      imageProfile(sources.content.getImageWidth()), categories_(sources.content.getCatalog().getCategoryCount() + 1) {
    const OrderStatistics& orders = sources.orders;
    if (seedItem != noItem) {
        seedSales = orders.getSales(seedItem);
        orders.countSharedBaskets(seedItem,
                                  [this](ItemIndex item) -> BasketCounts& { return buffers.signals[item].shared; });
        propagatePartners(orders.getPartners(seedItem), &ItemSignals::twoHops, &ItemSignals::partnerSimilarity);
    }
    collectVotes();
    collectSharedTerms();
    for (const auto [rank, transition] : std::views::enumerate(orders.getTransitions(seedContent.category))) {
        categories_[transition.column].rate = transition.value;
        for (const ItemIndex item : orders.getBestsellers(transition.column - 1) |
                                        std::views::take(std::cmp_less(rank, bestsellerCount) ? bestsellerCount : 0)) {
            buffers.signals.insert(item);
        }
    }
    for (const auto& [item, signals] : buffers.signals.getEntries()) {
        if (item != seedItem && !isSameCategory(item)) {
            bestPrior = std::max(bestPrior, computePriorTerms(item, signals).getSum());
        }
    }
    if (sources.network != nullptr) {
        translateSeed(seed);
    }
}

void SeedEvidence::collectVotes() {
    const OrderStatistics& orders = sources.orders;
    const Catalog& catalog = sources.content.getCatalog();
    const auto getSharpWeight = [](float similarity) { return applyKernel(similarity) * similarity * similarity; };
    constexpr float pseudoWeight = 1e-3F;
    float broadWeight = 0;
    for (const auto [neighbor, similarity] : neighbors.similar) {
        neighborWeight += getSharpWeight(similarity) * orders.getReliability(neighbor);
        broadWeight += similarity * orders.getReliability(neighbor);
    }
    for (const auto [neighbor, similarity] : neighbors.similar) {
        const float sharpShare = getSharpWeight(similarity) / (neighborWeight + pseudoWeight);
        const float broadShare = similarity / (broadWeight + pseudoWeight);
        for (const auto [item, share] : orders.getPartners(neighbor)) {
            ItemSignals& signals = buffers.signals[item];
            signals.sharpVotes += sharpShare * share;
            signals.broadVotes += broadShare * share;
            categories_[catalog.getCategory(item) + 1].votes += (sharpShare + broadShare) / 2 * share;
        }
    }
    for (const auto [item, share] : seedItem == noItem ? SparseRow() : orders.getPartners(seedItem)) {
        categories_[catalog.getCategory(item) + 1].votes += share;
    }
    const auto getVotes = [this](ItemIndex item, const ItemSignals& signals) {
        return item == seedItem ? 0 : (signals.sharpVotes + signals.broadVotes) / 2;
    };
    propagatePartners(buffers.signals.findTop(propagatedItemCount, getVotes), &ItemSignals::votedTwoHops,
                      &ItemSignals::votedSimilarity);
}

void SeedEvidence::propagatePartners(SparseRow partners, float ItemSignals::* twoHops,
                                     float ItemSignals::* similarity) {
    partners = partners.first(std::min(partners.size(), propagatedItemCount));
    // A bestseller co-occurs with most items, so a partner is discounted by the square root of its sales.
    const auto getHopWeight = [this](SparseEntry partner) {
        return partner.value / std::sqrt(sources.orders.getSmoothedSales(partner.column));
    };
    const float totalHopWeight =
        std::ranges::fold_left(partners | std::views::transform(getHopWeight), 1e-6F, std::plus());
    for (const SparseEntry partner : partners) {
        const float hopShare = getHopWeight(partner) / totalHopWeight;
        for (const auto [item, share] : sources.orders.getPartners(partner.column)) {
            buffers.signals[item].*twoHops += hopShare * share;
        }
        const std::vector<SparseEntry>& similarItems = sources.content.getNeighbors(partner.column).similar;
        const float scale = partner.value / sumKernels(similarItems, 0.1F);
        for (const auto [item, value] : similarItems) {
            ItemSignals& signals = buffers.signals[item];
            signals.*similarity += scale * applyKernel(value);
            if (similarity == &ItemSignals::partnerSimilarity) {
                signals.maxPartnerSimilarity = std::max(signals.maxPartnerSimilarity, value);
            }
        }
        const EncodedItem& partnerContent = sources.content[partner.column];
        scatterRow(partnerContent.terms, partner.value, buffers.termProfile);
        if (!partnerContent.image.empty()) {
            addScaled(imageProfile, partnerContent.image, partner.value);
        }
    }
}

void SeedEvidence::collectSharedTerms() {
    const ContentStatistics& statistics = sources.statistics;
    scatterRow(seedContent.terms, 1, buffers.terms);
    scatterRow(seedContent.titleTerms, 1, buffers.titleTerms);
    const float relatedScale = statistics.getRelatedRate() / sumKernels(neighbors.related, 0.01F);
    for (const auto [item, cosine] : neighbors.related) {
        buffers.signals[item].relatedShare = relatedScale * applyKernel(cosine);
    }
    for (const auto [term, weight] : seedContent.terms) {
        if (const SparseRow postings = sources.content.getPostings(term); postings.size() <= maxTermItemCount) {
            const float rate = weight * statistics.getTermRate(term) / statistics.getTermSales(term);
            for (const auto [item, itemWeight] : postings) {
                buffers.signals[item].termShare += rate * itemWeight * sources.orders.getSmoothedSales(item);
            }
        }
    }
}

void SeedEvidence::translateSeed(const Seed& seed) {
    std::vector<float> rates;
    for (CategoryIndex category = 0; category + 1 < std::ssize(categories_); ++category) {
        rates.push_back(
            category == seedContent.category ? 0 : categories_[category + 1].rate + categories_[category + 1].votes);
    }
    const std::vector<CategoryIndex> targets = findTopKIndices(rates, translatedCategoryCount, 0);
    if (targets.empty()) {
        return;
    }
    queries_ = sources.network->translateSeed(seed, targets);
    for (const auto [row, target] : std::views::enumerate(targets)) {
        CategorySignals& category = categories_[target + 1];
        const std::vector<ItemIndex> items =
            sources.networkSearch->findNearest(target, queries_.getRow(row), translatedNeighborCount);
        if (items.empty()) {
            continue;
        }
        category.query = queries_.getRow(row);
        std::vector<float> weights = computeRowDots(category.query, sources.network->getCandidateVectors(), items);
        category.bestScore = std::ranges::max(weights);
        std::ranges::for_each(
            weights, [&](float& score) { score = std::exp((score - category.bestScore) / networkTemperature); });
        const float partition = std::reduce(weights.begin(), weights.end());
        category.logPartition = std::log(partition);
        for (const auto [item, weight] : std::views::zip(items, weights)) {
            translatedNeighbors.push_back({item, rates[target] * weight / partition});
        }
    }
    std::ranges::sort(translatedNeighbors, {}, [](SparseEntry entry) { return std::pair(-entry.value, entry.column); });
}

// The seed's empirical co-purchase rate, shrunk toward a mixture of the other estimates.
PriorTerms SeedEvidence::computePriorTerms(ItemIndex item, const ItemSignals& signals) const {
    // The mixture has the weight of `priorBasketCount` baskets, and at least `minMixtureShare` of the total weight.
    constexpr float priorBasketCount = 4;
    constexpr float minMixtureShare = 0.2F;
    const OrderStatistics& orders = sources.orders;
    const float basketCount = orders.countEffectiveBaskets(seedSales.seedBaskets) + priorBasketCount;
    const float scale = priorBasketCount / basketCount + minMixtureShare;
    return {.ownOrders = (1 - minMixtureShare) * orders.countEffectiveBaskets(signals.shared) / basketCount,
            .similarSeeds = scale * (0.03F * signals.sharpVotes + 0.05F * signals.broadVotes),
            .twoHops = scale * (0.15F * signals.twoHops + 0.02F * signals.votedTwoHops),
            .similarPartners = scale * (0.08F * signals.partnerSimilarity + 0.1F * signals.votedSimilarity),
            .sharedTerms = scale * (0.8F * signals.termShare + 0.4F * signals.relatedShare),
            .bestseller = scale * 0.3F * getCategorySignals(item).rate * orders.getSales(item).categoryShare};
}

} // namespace goeswith
