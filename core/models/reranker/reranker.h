#pragma once

#include "core/tensor/tensor_conversion.h"

#include <torch/nn/module.h>

namespace goeswith {

/// The second stage of `alcir-plus`. It scores the standardized output x of `RerankFeatureExtractor` as
///
///     linearWeight · x + outputWeight · relu(hiddenWeight x + hiddenBias)
///
/// Shapes use F = `RerankFeatureExtractor::columnCount`, and H for the number of hidden units, which may be 0.
class Reranker : public torch::nn::Module {
public:
    /// Fixed weights on the network's score and the neighbors' votes, for runs without validation queries.
    Reranker();
    /// All weights are 0, and standardization is the identity.
    explicit Reranker(std::int64_t hiddenSize);
    /// Throws InputError if the tensors of `modelFile` are missing or have other shapes.
    explicit Reranker(const SafetensorsFile& modelFile);

    void saveTo(SafetensorsFile& modelFile) const;

    /// [..., F] to [..., F]
    Tensor standardize(const Tensor& features) const;
    /// Standardized features [..., F] to scores [...].
    Tensor forward(const Tensor& features) const;
    /// Returns a score for each row of raw `features`. Thread-safe.
    std::vector<float> computeScores(const Matrix& features) const;

    /// [F] each
    Tensor featureMeans;
    Tensor inverseDeviations;
    Tensor linearWeight;
    /// [H, F]
    Tensor hiddenWeight;
    /// [H] each
    Tensor hiddenBias;
    Tensor outputWeight;
};

} // namespace goeswith
