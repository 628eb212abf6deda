#include "core/links/content_statistics.h"

#include "core/math/svd.h"
#include "core/util/parallel.h"

namespace goeswith {
namespace {

constexpr std::size_t embeddingWidth = 48;
/// The weight of an item's own embedding at reliability 1. The mean embedding of its neighbors has weight 1.
constexpr float ownEmbeddingWeight = 6;

std::uint64_t makeValueKey(int seedValue, int candidateValue) {
    return static_cast<std::uint64_t>(seedValue) << 32U | static_cast<std::uint32_t>(candidateValue);
}

} // namespace

ContentStatistics::ContentStatistics(const ContentIndex& content, const OrderStatistics& orders)
    : content_(content), orders_(orders), itemCount_(content.getCatalog().size()),
      attributeTables_(content.getAttributeNames().size()), peerSales_(itemCount_) {
    parallelFor(attributeTables_.size(),
                [this](std::size_t attribute) { attributeTables_[attribute] = countAttributePairs(attribute); });
    parallelFor(peerSales_.size(),
                [this](std::size_t item) { peerSales_[item] = computePeerSales(static_cast<ItemIndex>(item)); });
    countSharedTerms();
    countRelatedItems();
    embedItems();
}

float ContentStatistics::getPairWeight(ItemIndex seedItem, SparseEntry partner) const {
    return content_.isSameCategory(content_[seedItem].category, partner.column) ? 0 : partner.value;
}

ContentStatistics::AttributeTable ContentStatistics::countAttributePairs(std::size_t attribute) const {
    AttributeTable table;
    table.seedWeights.resize(itemCount_);
    table.partnerWeights.resize(itemCount_);
    float equalWeight = 0;
    for (ItemIndex item = 0; item < itemCount_; ++item) {
        const int seedValue = content_[item].attributeValues[attribute];
        for (const SparseEntry partner : seedValue < 0 ? SparseRow() : orders_.getPartners(item)) {
            const int partnerValue = content_[partner.column].attributeValues[attribute];
            if (const float weight = getPairWeight(item, partner); partnerValue >= 0 && weight > 0) {
                table.pairWeights[makeValueKey(seedValue, partnerValue)] += weight;
                table.seedWeights[seedValue] += weight;
                table.partnerWeights[partnerValue] += weight;
                table.totalWeight += weight;
                equalWeight += seedValue == partnerValue ? weight : 0;
            }
        }
    }
    if (table.totalWeight > 0) {
        const float expectedEqualWeight = dot(table.seedWeights, table.partnerWeights) / table.totalWeight;
        table.equalLift = (equalWeight + 1) / (expectedEqualWeight + 1);
        table.differentLift = (std::max(0.0F, table.totalWeight - equalWeight) + 1) /
                              (std::max(0.0F, table.totalWeight - expectedEqualWeight) + 1);
    }
    return table;
}

float ContentStatistics::getAttributeAffinity(std::size_t attribute, int seedValue, int candidateValue) const {
    const AttributeTable& table = attributeTables_[attribute];
    if (seedValue < 0 || candidateValue < 0 || table.totalWeight == 0) {
        return 0;
    }
    const auto found = table.pairWeights.find(makeValueKey(seedValue, candidateValue));
    const float observed = found == table.pairWeights.end() ? 0 : found->second;
    const float expected = table.seedWeights[seedValue] * table.partnerWeights[candidateValue] / table.totalWeight;
    const float priorLift = seedValue == candidateValue ? table.equalLift : table.differentLift;
    // The posterior mean of the lift under a gamma prior with shape `priorWeight` and mean `priorLift`.
    constexpr float priorWeight = 1;
    return std::log((observed + priorWeight) / (expected + priorWeight / priorLift));
}

void ContentStatistics::countSharedTerms() {
    const std::size_t termCount = content_.getTermCount();
    std::vector<float> sharedWeights(termCount);
    std::vector<float> reliabilities(termCount);
    std::vector<ItemIndex> lastSeedItems(termCount, noItem);
    termSales_.resize(termCount);
    for (ItemIndex item = 0; item < itemCount_; ++item) {
        for (const SparseEntry term : content_[item].terms) {
            lastSeedItems[term.column] = item;
            reliabilities[term.column] += orders_.getReliability(item);
            termSales_[term.column] += orders_.getSmoothedSales(item);
        }
        for (const SparseEntry partner : orders_.getPartners(item)) {
            const float weight = getPairWeight(item, partner);
            for (const SparseEntry term : content_[partner.column].terms) {
                sharedWeights[term.column] += lastSeedItems[term.column] == item ? weight : 0;
            }
        }
    }
    // The prior is the mean rate of the terms whose item count has the same bit width.
    constexpr float priorItemCount = 2;
    std::array<float, 33> bandWeights{};
    std::array<float, 33> bandReliabilities{};
    const auto getBand = [&](std::size_t term) {
        return std::bit_width(content_.getPostings(static_cast<int>(term)).size());
    };
    for (std::size_t term = 0; term < termCount; ++term) {
        bandWeights[getBand(term)] += sharedWeights[term];
        bandReliabilities[getBand(term)] += reliabilities[term];
    }
    for (std::size_t term = 0; term < termCount; ++term) {
        const float priorRate = (bandWeights[getBand(term)] + 0.1F) / (bandReliabilities[getBand(term)] + 1);
        termRates_.push_back((sharedWeights[term] + priorItemCount * priorRate) /
                             (reliabilities[term] + priorItemCount));
    }
}

void ContentStatistics::countRelatedItems() {
    // The initial values are a prior of one item with rate 0.3.
    float relatedWeight = 0.3F;
    float reliability = 1;
    for (ItemIndex item = 0; item < itemCount_; ++item) {
        reliability += orders_.getReliability(item);
        for (const auto [partner, share] : orders_.getPartners(item)) {
            relatedWeight +=
                std::ranges::contains(content_.getNeighbors(item).related, partner, &SparseEntry::column) ? share : 0;
        }
    }
    relatedRate_ = relatedWeight / reliability;
}

PeerSales ContentStatistics::computePeerSales(ItemIndex item) const {
    const BasketCounts& total = orders_.getTotal();
    float totalKernel = 1e-6F;
    float sales = 0;
    float latestShare = 0;
    float overallShare = 0;
    for (const auto [neighbor, similarity] : content_.getNeighbors(item).similar) {
        const float kernel = applyKernel(similarity);
        totalKernel += kernel;
        sales += kernel * orders_.getSmoothedSales(neighbor);
        latestShare += kernel * orders_.getSales(neighbor).baskets.latest / total.latest;
        overallShare += kernel * orders_.getSales(neighbor).baskets.weighted / total.weighted;
    }
    const float pseudoShare = 0.2F * totalKernel / total.count;
    return {.mean = sales / totalKernel, .trend = (latestShare + pseudoShare) / (overallShare + pseudoShare)};
}

void ContentStatistics::embedItems() {
    SparseMatrix graph;
    for (ItemIndex item = 0; item < itemCount_; ++item) {
        for (const auto [partner, share] : orders_.getPartners(item)) {
            graph.addEntry(partner,
                           share * std::sqrt(orders_.getSmoothedSales(item) / orders_.getSmoothedSales(partner)));
        }
        graph.endRow();
    }
    Matrix ownEmbeddings = multiply(graph, computeTruncatedSvd(graph, itemCount_, embeddingWidth, 0));
    for (ItemIndex item = 0; item < itemCount_; ++item) {
        normalize(ownEmbeddings.getRow(item));
    }
    embeddings_ = Matrix(ownEmbeddings.getRowCount(), ownEmbeddings.getColumnCount());
    parallelFor(itemCount_, [&](std::size_t index) {
        const auto item = static_cast<ItemIndex>(index);
        const std::span<float> embedding = embeddings_.getRow(item);
        for (const auto [neighbor, similarity] : content_.getNeighbors(item).similar) {
            addScaled(embedding, ownEmbeddings.getRow(neighbor),
                      applyKernel(similarity) * orders_.getReliability(neighbor));
        }
        normalize(embedding);
        addScaled(embedding, ownEmbeddings.getRow(item), ownEmbeddingWeight * orders_.getReliability(item));
        normalize(embedding);
    });
}

} // namespace goeswith
