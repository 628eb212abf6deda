#include "core/models/reranker/rerank_features.h"

#include "core/math/top_k.h"

#include <cmath>

namespace goeswith {
namespace {

constexpr std::size_t neighborCount = 50;

constexpr int embeddingView = 0;
constexpr int termView = 1;

/// Rows and terms come from a file, so they are checked where they are first used.
auto& getChecked(auto& values, std::size_t index) {
    SafetensorsFile::checkIntegrity(index < values.size());
    return values[index];
}

void appendColumns(std::vector<int>& items, SparseRow row) {
    std::ranges::transform(row, std::back_inserter(items), &SparseEntry::column);
}

/// Returns the softmax over the neighbors with a positive similarity, as weights by item.
std::vector<SparseEntry> computeSoftmaxWeights(std::span<const float> similarity, std::span<const int> topIndices,
                                               SparseRow items, float temperature) {
    std::vector<SparseEntry> weights;
    float sum = 0;
    for (const int index : topIndices) {
        if (similarity[index] > 0) {
            weights.push_back(
                {items[index].column, std::exp((similarity[index] - similarity[topIndices[0]]) / temperature)});
            sum += weights.back().value;
        }
    }
    for (SparseEntry& weight : weights) {
        weight.value /= sum;
    }
    return weights;
}

} // namespace

RerankFeatureExtractor::RerankFeatureExtractor(const LabelGraph& graph, const Item& seed,
                                               const ItemEmbedding& embedding)
    : graph_(graph), price_(seed.price), category_(graph.findCategoryIndex(seed.category)), embedding_(embedding),
      squaredNorm_(dot(embedding.vector, embedding.vector) + 1e-9F), terms_(graph.embeddings_.termCount),
      statsIndices_(graph.nodes_.size()), complementCentroid_(embedding.vector.size()) {
    for (const auto [term, weight] : embedding.terms) {
        getChecked(terms_, term) = weight;
    }
    computeNeighborWeights();
}

// Items are batched because the dot products are memory-bound, and several rows load in parallel.
void RerankFeatureExtractor::computeSimilarities(std::vector<int> items) const {
    std::size_t newCount = 0;
    for (const int item : items) {
        if (getChecked(statsIndices_, item) == 0) {
            items[newCount++] = item;
            statsIndices_[item] = static_cast<std::int32_t>(stats_.size() + newCount);
        }
    }
    items.resize(newCount);
    const ItemEmbeddings& embeddings = graph_.embeddings_;
    std::array<std::vector<float>, viewCount> products{computeRowDots(embedding_.vector, embeddings.vectors, items)};
    std::size_t firstColumn = 0;
    for (int view = termView; const std::size_t width : embeddings.imageBlockWidths) {
        products[++view] = computeRowDots(embedding_.imageFeatures.subspan(firstColumn, width),
                                          embeddings.imageFeatures, items, firstColumn);
        firstColumn += width;
    }
    for (std::size_t index = 0; index < items.size(); ++index) {
        auto& similarity = stats_.emplace_back().similarity;
        for (int view = 0; view < viewCount; ++view) {
            similarity[view] = products[view].empty() ? 0 : products[view][index];
        }
        similarity[embeddingView] /= squaredNorm_;
        for (const auto [term, weight] : embeddings.at(items[index]).terms) {
            similarity[termView] += weight * getChecked(terms_, term);
        }
    }
}

void RerankFeatureExtractor::computeNeighborWeights() {
    const SparseRow labeledItems = graph_.getNeighborPool(category_);
    std::vector<int> touchedItems;
    appendColumns(touchedItems, labeledItems);
    computeSimilarities(std::exchange(touchedItems, {}));
    std::vector<float> similarity(labeledItems.size());
    const auto findNeighbors = [&](const auto& getSimilarity) {
        std::ranges::transform(labeledItems, similarity.begin(),
                               [&](SparseEntry item) { return getSimilarity(getStats(item.column).similarity); });
        return findTopKIndices(similarity, neighborCount);
    };
    for (int view = 0; view < viewCount; ++view) {
        const auto topIndices = findNeighbors([&](const auto& byView) { return byView[view]; });
        for (const auto [item, weight] : computeSoftmaxWeights(similarity, topIndices, labeledItems, 0.06F)) {
            getStats(item).viewWeight[view] = weight;
        }
    }
    const auto topIndices =
        findNeighbors([](const auto& byView) { return (byView[embeddingView] + byView[termView]) / 2; });
    for (const auto [item, weight] : computeSoftmaxWeights(similarity, topIndices, labeledItems, 0.03F)) {
        getStats(item).sharpWeight = weight;
        confidence_ = std::max(confidence_, weight);
    }
    const auto weights = computeSoftmaxWeights(similarity, topIndices, labeledItems, 0.08F);
    for (const SparseEntry& neighbor : weights) {
        appendColumns(touchedItems, graph_.complements_[neighbor.column]);
    }
    computeSimilarities(std::move(touchedItems));
    for (const auto [item, weight] : weights) {
        getStats(item).weight = weight;
        const SparseRow complements = graph_.complements_[item];
        for (const SparseEntry& complement : complements) {
            getStats(complement.column).twoHopWeight += weight / complements.size();
            addScaled(complementCentroid_, graph_.embeddings_.vectors.getRow(complement.column),
                      weight / complements.size());
        }
    }

    normalize(complementCentroid_);
}

void RerankFeatureExtractor::extractFeatures(ItemIndex candidate, std::span<float> columns) const {
    const auto similarity = columns.subspan(FirstViewColumn, viewCount);
    const auto votes = columns.subspan(FirstViewColumn + viewCount, viewCount);
    const auto nearestPartner = columns.subspan(FirstViewColumn + 2 * viewCount, viewCount);
    const auto accumulatePartner = [&](const NeighborStats& partner, float weight) {
        columns[PartnerEmbeddingSimilarity] += weight * partner.similarity[embeddingView];
        columns[PartnerTermSimilarity] += weight * partner.similarity[termView];
        for (int view = 0; view < viewCount; ++view) {
            nearestPartner[view] = std::max(nearestPartner[view], partner.similarity[view]);
        }
    };
    for (const auto [item, weight] : graph_.seeds_[candidate]) {
        const NeighborStats& partner = getStats(item);
        columns[Popularity] += weight;
        columns[PopularityInCategory] += graph_.nodes_[item].category == category_ ? weight : 0;
        columns[SharpVotes] += weight * partner.sharpWeight;
        columns[Votes] += weight * partner.weight;
        columns[TwoHops] += weight * partner.twoHopWeight;
        for (int view = 0; view < viewCount; ++view) {
            votes[view] += weight * partner.viewWeight[view];
        }
        accumulatePartner(partner, weight);
    }
    for (const auto [item, weight] : graph_.complements_[candidate]) {
        columns[BackVotes] += weight * getStats(item).weight;
        accumulatePartner(getStats(item), weight);
    }
    const double price = graph_.embeddings_.prices[candidate];
    const LabelGraph::Node& node = graph_.nodes_[candidate];
    columns[PriceGap] =
        !std::isnan(price) && price_ ? static_cast<float>(std::abs(std::log((price + 0.1) / (*price_ + 0.1)))) : 0;
    columns[Cold] = node.isTrained != 0 ? 0 : 1;
    columns[Confidence] = confidence_;
    columns[NeighborWeight] = getStats(candidate).weight;
    columns[PartnerEmbeddingSimilarity] /= node.partnerEmbeddingNorm + 1e-6F;
    columns[PartnerTermSimilarity] /= node.partnerTermNorm + 1e-6F;
    columns[ComplementSimilarity] = dot(complementCentroid_, graph_.embeddings_.vectors.getRow(candidate));
    std::ranges::copy(getStats(candidate).similarity, similarity.begin());
    for (const Column count : {Popularity, PopularityInCategory}) {
        columns[count] = std::log1p(columns[count]);
    }
    const auto applyLogScale = [](float& value) { value = value > 0 ? std::log(1 + 100 * value) : 0; };
    std::ranges::for_each(columns.subspan(NeighborWeight, TwoHops + 1 - NeighborWeight), applyLogScale);
    std::ranges::for_each(votes, applyLogScale);
}

Matrix RerankFeatureExtractor::extractFeatures(std::span<const ItemIndex> candidates,
                                               std::span<const float> networkScores) const {
    std::vector<int> touchedItems(candidates.begin(), candidates.end());
    for (const ItemIndex candidate : candidates) {
        appendColumns(touchedItems, graph_.seeds_[candidate]);
        appendColumns(touchedItems, graph_.complements_[candidate]);
    }
    computeSimilarities(std::move(touchedItems));
    Matrix rows(candidates.size(), columnCount);
    for (std::size_t row = 0; row < candidates.size(); ++row) {
        rows.getRow(row)[NetworkScore] = networkScores[row];
        extractFeatures(candidates[row], rows.getRow(row));
    }
    return rows;
}

std::vector<int> RerankFeatureExtractor::generateCandidates(std::span<const ItemIndex> members,
                                                            std::size_t count) const {
    // In a larger category, only the neighbors' complements are considered; they already have similarities.
    if (members.size() <= LabelGraph::maxPoolSize) {
        computeSimilarities({members.begin(), members.end()});
    }
    std::vector<int> candidateIndices;
    std::vector<float> scores(members.size());
    const auto appendTopK = [&](const auto& getScore) {
        std::ranges::transform(members, scores.begin(), [&](ItemIndex item) {
            return statsIndices_[item] != 0 ? getScore(getStats(item)) : NAN;
        });
        std::ranges::copy(findTopKIndices(scores, count), std::back_inserter(candidateIndices));
    };
    appendTopK([](const NeighborStats& stats) { return stats.twoHopWeight; });
    appendTopK([](const NeighborStats& stats) { return stats.similarity[embeddingView] + stats.similarity[termView]; });
    return candidateIndices;
}

} // namespace goeswith
