#pragma once

#include "core/models/neural/embedding_table.h"
#include "core/tensor/tensor_conversion.h"

#include <torch/nn/module.h>
#include <torch/nn/modules/linear.h>

namespace goeswith {

/// Scales unit vectors, whose coordinates are small, to the range that the initial weights assume.
inline constexpr float unitVectorScale = 4;

/// Two linear layers with a ReLU between them.
class MlpImpl : public torch::nn::Module {
public:
    MlpImpl(int inputSize, int hiddenSize, int outputSize);

    /// [n, inputSize] to [n, outputSize]
    Tensor forward(const Tensor& input);
    /// The same function, with gradients for `input` only.
    Tensor forwardFrozen(const Tensor& input);

private:
    torch::nn::Linear hidden_;
    torch::nn::Linear output_;
};
TORCH_MODULE(Mlp);

/// Scales each row of `vectors` to unit length.
Tensor normalizeRows(const Tensor& vectors);

/// Returns the rows `indices` of `vectors`.
Tensor selectRows(const Tensor& vectors, std::span<const int> indices);

} // namespace goeswith
