#pragma once

#include "core/models/reranker/label_graph.h"

namespace goeswith {

/// Computes the reranker's features for one seed, mostly from the labels of the seed's nearest labeled neighbors.
/// Items are given as rows of the graph.
class RerankFeatureExtractor {
public:
    /// The columns of `extractFeatures`. From `FirstViewColumn` follow three groups of `viewCount`: the candidate's
    /// similarity to the seed, the neighbors' votes for it, and the maximum similarity of its partners.
    enum Column {
        NetworkScore,
        Popularity,
        PopularityInCategory,
        Cold,
        PriceGap,
        Confidence,
        NeighborWeight,
        SharpVotes,
        Votes,
        BackVotes,
        TwoHops,
        PartnerEmbeddingSimilarity,
        PartnerTermSimilarity,
        ComplementSimilarity,
        FirstViewColumn
    };
    /// A view is a similarity measure: the learned vectors, the terms, and two blocks of image features.
    static constexpr int viewCount = 4;
    static constexpr int columnCount = FirstViewColumn + 3 * viewCount;

    /// `graph` and the data of `embedding` must outlive the extractor, which is not thread-safe.
    RerankFeatureExtractor(const LabelGraph& graph, const Item& seed, const ItemEmbedding& embedding);

    /// Returns [candidates.size(), columnCount].
    Matrix extractFeatures(std::span<const ItemIndex> candidates, std::span<const float> networkScores) const;
    /// Returns indices into `members`: the `count` with the most neighbor votes, then the `count` most similar.
    std::vector<int> generateCandidates(std::span<const ItemIndex> members, std::size_t count) const;

private:
    /// The relation of one item to the seed.
    struct NeighborStats {
        std::array<float, viewCount> similarity{};
        /// Its softmax weight as a neighbor by each view; then by vectors and terms together, at two temperatures.
        std::array<float, viewCount> viewWeight{};
        float sharpWeight = 0;
        float weight = 0;
        /// Its weight among the neighbors' complements.
        float twoHopWeight = 0;
    };

    /// Similarities are computed on demand, so that a seed's cost does not grow with the catalog.
    void computeSimilarities(std::vector<int> items) const;
    /// Requires `computeSimilarities` for `item`.
    NeighborStats& getStats(ItemIndex item) const { return stats_[statsIndices_[item] - 1]; }
    void computeNeighborWeights();
    void extractFeatures(ItemIndex candidate, std::span<float> columns) const;

    const LabelGraph& graph_;
    std::optional<double> price_;
    int category_;
    ItemEmbedding embedding_;
    float squaredNorm_;
    std::vector<float> terms_;
    /// For each item, 1 + its index in `stats_`, or 0 if it has no entry.
    mutable std::vector<std::int32_t> statsIndices_;
    mutable std::vector<NeighborStats> stats_;
    /// The normalized weighted mean of the vectors of the neighbors' complements.
    std::vector<float> complementCentroid_;
    float confidence_ = 0;
};

} // namespace goeswith
