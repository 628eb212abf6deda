#pragma once

#include "core/data/labels.h"
#include "core/math/sparse_matrix.h"
#include "core/util/random.h"

namespace goeswith {

/// The examples of one optimizer step. Each distinct item is listed, and so encoded, once.
struct Batch {
    /// Consecutive labeled seeds and candidates of one target category.
    struct Block {
        int queryCount = 0;
        int candidateCount = 0;
    };

    /// Rows of `ModelInputs`.
    std::vector<int> items;
    /// Indices into `items`. The first `positives.size()` are labeled; the rest are unlabeled.
    std::vector<int> seeds;
    /// The target category of each seed.
    std::vector<int> targets;
    /// Indices into `seeds` for the cycle and classifier losses: all unlabeled ones, and as many labeled ones.
    std::vector<int> auxiliarySeeds;
    /// Indices into `items`.
    std::vector<int> candidates;
    /// The warm vector of each candidate, or -1.
    std::vector<int> warmSlots;
    /// For each labeled seed, an index into `candidates`. There are no negatives with `SamplingOptions::useSoftmax`.
    std::vector<int> positives;
    std::vector<int> negatives;
    /// With `SamplingOptions::useSoftmax` only.
    std::vector<Block> blocks;
    /// For each labeled seed, the weights of its complements, by index among its block's candidates.
    SparseMatrix relevant;
};

struct SamplingOptions {
    int batchSize = 512;
    /// Whether a seed gets a block of candidates instead of one positive and one negative.
    bool useSoftmax = false;
    /// Whether negatives come from the whole catalog instead of the target category.
    bool useCatalogNegatives = false;
    /// Whether to add random seeds with random targets and no label.
    bool addUnlabeled = false;
};

/// Samples batches from the training labels. Items and categories are given as in `ModelInputs`.
class BatchSampler {
public:
    /// `categories` and `warmSlots` are indexed by row and must outlive the sampler. `rejected` pairs are negatives.
    BatchSampler(ItemPairs complements, std::span<const int> categories, std::span<const int> warmSlots,
                 SamplingOptions options, ItemPairs rejected = {});

    /// Returns the shuffled examples of each batch of one epoch.
    std::vector<std::vector<int>> planEpoch(Random& random) const;
    Batch sampleBatch(std::span<const int> examples, Random& random) const;

private:
    /// An example is one pair for a triplet, and all pairs of one seed and target for the softmax.
    std::span<const ItemPair> getPairs(int example) const;
    int getTarget(int example) const { return categories_[getPairs(example).front().complement]; }
    /// The rejected pairs with the same seed and target category as `pair`.
    std::span<const ItemPair> getRejectedPairs(const ItemPair& pair) const;
    std::pair<int, int> getQueryKey(const ItemPair& pair) const {
        return {pair.seedItem, categories_[pair.complement]};
    }
    int sampleNegative(const ItemPair& pair, Random& random) const;
    void addBlock(std::span<const int> examples, Batch& batch, Random& random) const;

    ItemPairs pairs_;
    ItemPairs rejected_;
    std::vector<std::size_t> exampleEnds_{0};
    std::span<const int> categories_;
    std::span<const int> warmSlots_;
    std::vector<std::vector<int>> categoryRows_;
    SamplingOptions options_;
};

} // namespace goeswith
