#include "core/models/neural/layers.h"

namespace goeswith {

MlpImpl::MlpImpl(int inputSize, int hiddenSize, int outputSize)
    : hidden_(register_module("hidden", torch::nn::Linear(inputSize, hiddenSize))),
      output_(register_module("output", torch::nn::Linear(hiddenSize, outputSize))) {}

Tensor MlpImpl::forward(const Tensor& input) {
    return output_(hidden_(input).relu_());
}

Tensor MlpImpl::forwardFrozen(const Tensor& input) {
    const Tensor activations = at::linear(input, hidden_->weight.detach(), hidden_->bias.detach()).relu_();
    return at::linear(activations, output_->weight.detach(), output_->bias.detach());
}

Tensor normalizeRows(const Tensor& vectors) {
    return vectors * ((vectors * vectors).sum(1, true) + 1e-12F).rsqrt();
}

Tensor selectRows(const Tensor& vectors, std::span<const int> indices) {
    return vectors.index_select(0, makeIndexTensor(indices, vectors.device()));
}

} // namespace goeswith
