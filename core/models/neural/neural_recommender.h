#pragma once

#include "core/models/neural/embedding_cache.h"
#include "core/models/reranker/reranker_training.h"
#include "core/ranking/recommender.h"
#include "core/search/hnsw_index.h"

#include <atomic>
#include <mutex>

namespace goeswith {

/// Serves trained networks: translates the seed into the target category and retrieves its nearest candidates
/// (section 4 of the paper), then optionally reranks them. The dataset may have items that training did not.
class NeuralRecommender : public Recommender {
public:
    NeuralRecommender(std::unique_ptr<EmbeddingCache> cache, Dataset dataset, NetworkOptions options);

    /// Returns the top candidates of each validation query, for `fitReranker`. Requires `NetworkOptions::useReranker`.
    std::vector<RerankerList> buildValidationLists() const;

    std::unique_ptr<SeedScorer> createScorer(const Seed& seed) const override;
    bool needsTarget() const override { return getEnsemble().hasInnerProductScore(); }
    MatrixView getCandidateVectors() const override {
        return needsTarget() ? cache_->getCandidateVectors() : MatrixView();
    }
    Matrix translateSeed(const Seed& seed, std::span<const CategoryIndex> targets) const override;
    void warmUpCategory(CategoryIndex target) const override;
    bool isIndexed(CategoryIndex target) const override { return indexes_[target].isReady; }

private:
    class Scorer;

    struct LazyIndex {
        std::once_flag buildFlag;
        std::unique_ptr<HnswIndex> index;
        std::atomic<bool> isReady = false;
    };

    const Ensemble& getEnsemble() const { return cache_->getNetworks().ensemble; }
    /// Maps a catalog category, or `noCategory`, to its index in the feature pipeline.
    int getTargetIndex(CategoryIndex target) const { return targetIndices_[target + 1]; }
    EncodedItems encodeExternalSeed(const Seed& seed) const;
    Matrix translateVector(std::span<const float> seedVector, std::span<const int> targetIndices) const;
    bool isIndexable(CategoryIndex target, std::size_t maxCategorySize) const;
    const HnswIndex& getIndex(CategoryIndex target) const;

    std::unique_ptr<EmbeddingCache> cache_;
    Dataset dataset_;
    NetworkOptions options_;
    std::vector<int> targetIndices_;
    mutable std::vector<LazyIndex> indexes_;
};

} // namespace goeswith
