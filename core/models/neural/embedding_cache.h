#pragma once

#include "core/models/neural/ensemble.h"
#include "core/models/reranker/label_graph.h"
#include "core/models/reranker/reranker.h"

namespace goeswith {

/// The inputs and the vectors of n items.
struct EncodedItems {
    ModelInputs inputs;
    ItemVectors vectors;

    /// Borrows row `row`.
    ItemEmbedding getEmbedding(std::size_t row) const {
        return {
            .vector = vectors.seeds.getRow(row), .imageFeatures = inputs.dense.getRow(row), .terms = inputs.terms[row]};
    }
};

/// A feature pipeline and the networks trained on it, loaded from a model file.
struct TrainedNetworks {
    TrainedNetworks(const NetworkSpec& spec, const SafetensorsFile& modelFile, std::size_t warmCount);

    /// `warmSlots` has the warm vector of each item or -1, or is empty if no item has one.
    EncodedItems encode(std::span<const ItemContent> contents, std::span<const int> warmSlots = {}) const;

    FeaturePipeline pipeline;
    Ensemble ensemble;
};

/// Adds the training labels, from which `buildEmbeddingCache` makes the reranker's graph, to a model file.
void storeTrainingLabels(const Dataset& dataset, const TrainingConfig& config, SafetensorsFile& modelFile);

/// Encodes every item and returns a cache file with all that serving needs. Its rows are grouped by category.
SafetensorsFile buildEmbeddingCache(const NetworkSpec& spec, const SafetensorsFile& modelFile, const Dataset& dataset);

/// A cache file opened on a catalog that may have grown since. Only the added items are encoded, into spare rows.
class EmbeddingCache {
public:
    /// Returns null if an item has changed or been removed, or the added items outnumber the spare rows.
    static std::unique_ptr<EmbeddingCache> open(const NetworkSpec& spec, const SafetensorsFile& file,
                                                const Dataset& dataset);
    /// `itemRows` has the row of each catalog item.
    EmbeddingCache(const NetworkSpec& spec, SafetensorsFile file, std::vector<int> itemRows);

    /// They lack warm vectors, which the cached candidate vectors already include.
    const TrainedNetworks& getNetworks() const { return networks_; }
    /// Indexed by item.
    MatrixView getCandidateVectors() const { return candidates_.selectRows(itemRows_); }
    ItemEmbedding getEmbedding(ItemIndex item) const { return embeddings_.at(itemRows_[item]); }
    std::vector<int> getRows(std::span<const ItemIndex> items) const;

    /// These are null unless `NetworkOptions::useReranker`. The graph's nodes are rows.
    const LabelGraph* getLabelGraph() const { return graph_.get(); }
    const Reranker* getReranker() const { return reranker_.get(); }

    /// See `SafetensorsFile::prefetch`.
    void prefetch(std::size_t sliceIndex, std::size_t sliceCount) const { file_.prefetch(sliceIndex, sliceCount); }

private:
    SafetensorsFile file_;
    std::vector<int> itemRows_;
    TrainedNetworks networks_;
    ItemEmbeddings embeddings_;
    MatrixView candidates_;
    std::unique_ptr<LabelGraph> graph_;
    std::unique_ptr<Reranker> reranker_;
};

} // namespace goeswith
