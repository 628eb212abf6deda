#pragma once

#include "core/data/labels.h"
#include "core/serialization/safetensors_file.h"

namespace goeswith {

/// The representations by which items are compared: the network's seed vector, and its image and TF-IDF inputs.
struct ItemEmbedding {
    std::span<const float> vector;
    std::span<const float> imageFeatures;
    SparseRow terms;
};

/// The embeddings and prices of all rows of an embedding cache.
struct ItemEmbeddings {
    MatrixView vectors;
    MatrixView imageFeatures;
    /// The widths of the blocks of columns of `imageFeatures`.
    std::vector<std::size_t> imageBlockWidths;
    SparseMatrixView terms;
    std::size_t termCount = 0;
    /// NaN where unknown.
    std::span<const double> prices;
    /// The terms of the rows that follow those of `terms`.
    SparseMatrix addedTerms;

    ItemEmbedding at(std::size_t row) const {
        const SparseMatrixView added{addedTerms.getEntries(), addedTerms.getRowOffsets()};
        return {vectors.getRow(row), imageFeatures.getRow(row),
                row < terms.getRowCount() ? terms[row] : added[row - terms.getRowCount()]};
    }
};

/// The training labels as a weighted graph over the rows of an embedding cache, for `RerankFeatureExtractor`.
class LabelGraph {
public:
    /// Adds the graph to `file`. `labels` and `trainedRows` hold rows; the latter may also hold -1.
    static void build(const Catalog& catalog, std::span<const int> itemRows, const ItemEmbeddings& embeddings,
                      const ItemPairs& labels, std::span<const int> trainedRows, SafetensorsFile& file);
    /// Both must outlive the graph.
    LabelGraph(const SafetensorsFile& file, const ItemEmbeddings& embeddings);

    static constexpr std::size_t maxPoolSize = 30'000;

private:
    friend class RerankFeatureExtractor;

    /// The seed-independent values of a row. All are 0 for an item added after the graph was built.
    struct Node {
        /// The norms of the weighted sums of its partners' vectors and terms.
        float partnerEmbeddingNorm = 0;
        float partnerTermNorm = 0;
        std::int32_t category = 0;
        std::int32_t isTrained = 0;
    };

    static void computePartnerNorms(const ItemEmbeddings& embeddings, const SparseMatrix& seeds,
                                    const SparseMatrix& complements, std::span<Node> nodes);
    int findCategoryIndex(const std::string& name) const;
    SparseRow getNeighborPool(int category) const;

    const ItemEmbeddings& embeddings_;
    std::span<const Node> nodes_;
    SparseMatrixView complements_;
    SparseMatrixView seeds_;
    /// Sorted, with the empty name first.
    std::vector<std::string> categories_;
    /// The rows searched for neighbors: all labeled items or, above `maxPoolSize`, one pool per category.
    SparseMatrixView pools_;
};

} // namespace goeswith
