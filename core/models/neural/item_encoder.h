#pragma once

#include "core/models/neural/layers.h"
#include "core/models/neural/network.h"

namespace goeswith {

/// The width of the category and price embeddings.
inline constexpr int attributeEmbeddingSize = 32;

/// The paper's item encoder (section 4). An MLP transforms the dense image and text features; a second MLP fuses
/// that with the embeddings of the category and the price bin.
class ItemEncoderImpl : public torch::nn::Module {
public:
    /// Throws InputError if `options` disables every input.
    ItemEncoderImpl(const NetworkOptions& options, const InputShape& shape);

    /// Returns unit vectors [rows.size(), embeddingSize] for the rows `rows` of `inputs`.
    /// `random` drives input dropout in training, and is null otherwise.
    Tensor forward(const ModelInputs& inputs, std::span<const int> rows, Random* random = nullptr);

private:
    struct InputBatch {
        Tensor dense;
        SparseMatrix terms = {};
        std::vector<int> categories = {};
        std::vector<int> priceBins = {};
    };

    InputBatch gatherInputs(const ModelInputs& inputs, std::span<const int> rows, Random* random) const;

    float dropoutRate_;
    Mlp image_ = nullptr;
    torch::nn::Linear shortcut_ = nullptr;
    EmbeddingTable category_ = nullptr;
    EmbeddingTable price_ = nullptr;
    EmbeddingTable words_ = nullptr;
    Mlp fusion_ = nullptr;
};
TORCH_MODULE(ItemEncoder);

} // namespace goeswith
