#pragma once

#include "core/models/neural/item_encoder.h"

namespace goeswith::alcir {

/// The defaults are the paper's method.
struct Options : NetworkOptions {
    bool useTripletLoss = true;
    bool useCycleLoss = true;
    bool useClassifierLoss = true;
    /// The weights of the enabled losses are rescaled to sum to 1.
    float tripletWeight = 0.98F;
    float cycleWeight = 0.02F;
    float classifierWeight = 0.0001F;
    float margin = 0.1F;
    /// Replaces each triplet with a softmax over many candidates of the target category.
    bool useSoftmax = false;
    float temperature = 0.1F;
    /// If false, the translator also serves as the reconstructor.
    bool useSeparateReconstructor = true;
    bool stopCycleGradient = true;
    bool stopClassifierGradient = true;
    bool useGradientReversal = true;
};

/// Maps an item vector and a category to a vector of that category: the paper's category translator (section 4),
/// and its reconstructor (section 5.1).
class TranslatorImpl : public torch::nn::Module {
public:
    TranslatorImpl(const Options& options, int categoryCount);

    /// Maps `vectors` [n, embeddingSize] and n category indices to unit vectors [n, embeddingSize].
    Tensor forward(const Tensor& vectors, std::span<const int> categories);

private:
    bool useSkipConnection_;
    EmbeddingTable category_;
    torch::nn::Linear hidden_;
    torch::nn::Linear output_;
};
TORCH_MODULE(Translator);

/// ALCIR, from Bibas, Sar Shalom and Jannach, "Semi-supervised Adversarial Learning for Complementary Item
/// Recommendation" (WWW 2023), sections 4 and 5, with the optional extensions of `alcir-plus`.
class Alcir : public Network {
public:
    Alcir(const Options& options, const InputShape& shape);

    SamplingOptions getSamplingOptions() const override;
    std::vector<LossTerm> computeLosses(const ModelInputs& inputs, const Batch& batch, Random& random) override;
    ItemTensors encodeItems(const ModelInputs& inputs, std::span<const int> rows,
                            std::span<const int> warmSlots) override;
    Tensor translate(const Tensor& seeds, std::span<const int> targets) override;

private:
    Tensor addWarmVectors(const Tensor& vectors, std::span<const int> warmSlots);
    Tensor computeRankingLoss(const Tensor& vectors, const Batch& batch, Random& random);
    Tensor computeCycleLoss(const Tensor& seeds, std::span<const int> sources, std::span<const int> targets);
    Tensor computeAdversarialLoss(const Tensor& translations, std::span<const int> targets);

    Options options_;
    ItemEncoder encoder_;
    Translator translator_;
    /// A vector and, in the last column, a bias for each warm item.
    EmbeddingTable warm_ = nullptr;
    Translator reconstructor_ = nullptr;
    Mlp classifier_ = nullptr;
};

} // namespace goeswith::alcir
