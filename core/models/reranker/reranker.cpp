#include "core/models/reranker/reranker.h"

#include "core/models/reranker/rerank_features.h"

namespace goeswith {
namespace {

constexpr std::int64_t featureCount = RerankFeatureExtractor::columnCount;

} // namespace

Reranker::Reranker(std::int64_t hiddenSize)
    : featureMeans(register_buffer("feature_means", torch::zeros({featureCount}))),
      inverseDeviations(register_buffer("inverse_deviations", torch::ones({featureCount}))),
      linearWeight(register_parameter("linear_weight", torch::zeros({featureCount}))),
      hiddenWeight(register_parameter("hidden_weight", torch::zeros({hiddenSize, featureCount}))),
      hiddenBias(register_parameter("hidden_bias", torch::zeros({hiddenSize}))),
      outputWeight(register_parameter("output_weight", torch::zeros({hiddenSize}))) {}

Reranker::Reranker() : Reranker(0) {
    // The network's scores are cosines, which the factor turns into logits.
    linearWeight.detach()[RerankFeatureExtractor::NetworkScore].fill_(10);
    linearWeight.detach()[RerankFeatureExtractor::Votes].fill_(0.1F);
}

// A model file stores the linear part as unit 0 of the hidden layer, with bias 0 and output weight 1.
Reranker::Reranker(const SafetensorsFile& modelFile)
    : Reranker(std::max<std::int64_t>(modelFile.getMatrix("blend.inner").getRowCount(), 1) - 1) {
    const std::int64_t unitCount = hiddenBias.size(0) + 1;
    const Tensor scales = at::empty({2, featureCount});
    const Tensor inner = at::empty({unitCount, featureCount});
    const Tensor outer = at::empty({2, unitCount});
    readTensor(modelFile, "blend.scales", scales);
    readTensor(modelFile, "blend.inner", inner);
    readTensor(modelFile, "blend.outer", outer);
    const torch::NoGradGuard noGrad;
    featureMeans.copy_(scales[0]);
    inverseDeviations.copy_(scales[1]);
    linearWeight.copy_(inner[0]);
    hiddenWeight.copy_(inner.slice(0, 1));
    hiddenBias.copy_(outer[0].slice(0, 1));
    outputWeight.copy_(outer[1].slice(0, 1));
}

void Reranker::saveTo(SafetensorsFile& modelFile) const {
    const torch::NoGradGuard noGrad;
    writeTensor(at::stack({featureMeans, inverseDeviations}), "blend.scales", modelFile);
    writeTensor(at::cat({linearWeight.unsqueeze(0), hiddenWeight}), "blend.inner", modelFile);
    writeTensor(at::stack({at::constant_pad_nd(hiddenBias, {1, 0}, 0), at::constant_pad_nd(outputWeight, {1, 0}, 1)}),
                "blend.outer", modelFile);
}

Tensor Reranker::standardize(const Tensor& features) const {
    return (features - featureMeans).mul_(inverseDeviations);
}

Tensor Reranker::forward(const Tensor& features) const {
    Tensor linearScores = features.matmul(linearWeight);
    if (hiddenBias.size(0) == 0) {
        return linearScores;
    }
    return linearScores + at::linear(features, hiddenWeight, hiddenBias).relu_().matmul(outputWeight);
}

std::vector<float> Reranker::computeScores(const Matrix& features) const {
    const torch::NoGradGuard noGrad;
    return copyToVector(forward(standardize(borrowTensor(features))));
}

} // namespace goeswith
