#include "core/models/neural/optimizer.h"

#include "core/math/target_clones.h"

#include <cmath>

namespace goeswith {
namespace {

bool isTable(const StoredParameter& parameter) {
    return parameter.kind == StoredParameter::Kind::EmbeddingTable;
}

std::vector<Tensor> selectDenseTensors(const std::vector<StoredParameter>& parameters) {
    std::vector<Tensor> tensors;
    for (const StoredParameter& parameter : parameters) {
        if (!isTable(parameter)) {
            tensors.push_back(parameter.tensor);
        }
    }
    return tensors;
}

/// The coefficients of one AdamW step.
struct AdamWStep {
    float beta1;
    float beta2;
    float epsilon;
    /// 1 − learning rate × weight decay
    float decayFactor;
    /// The learning rate, and 1, each divided by the bias correction of its moment.
    float meanScale;
    float varianceScale;
};

/// Updates one row in place. LibTorch's operators would gather and scatter the row and both of its moments;
/// docs/speed.md has the time that this saves.
GOESWITH_VECTORIZED void updateRow(AdamWStep step, std::span<float> row, const float* gradient, float* mean,
                                   float* variance) {
    float* values = row.data();
#pragma omp simd
    for (std::size_t index = 0; index < row.size(); ++index) {
        mean[index] += (1 - step.beta1) * (gradient[index] - mean[index]);
        variance[index] += (1 - step.beta2) * (gradient[index] * gradient[index] - variance[index]);
        values[index] = step.decayFactor * values[index] -
                        step.meanScale * mean[index] / (std::sqrt(step.varianceScale * variance[index]) + step.epsilon);
    }
}

} // namespace

Optimizer::Optimizer(const torch::nn::Module& network, const NetworkOptions& options)
    : parameters_(listParameters(network)), embeddingRateFactor_(options.embeddingRateFactor),
      adamW_(selectDenseTensors(parameters_), torch::optim::AdamWOptions().weight_decay(options.weightDecay)) {
    for (const StoredParameter& parameter : parameters_) {
        auto state = std::make_unique<torch::optim::AdamWParamState>();
        state->exp_avg(at::zeros_like(parameter.tensor)).exp_avg_sq(at::zeros_like(parameter.tensor));
        adamW_.state()[parameter.tensor.unsafeGetTensorImpl()] = std::move(state);
    }
}

torch::optim::AdamWParamState& Optimizer::getState(const StoredParameter& parameter) const {
    return static_cast<torch::optim::AdamWParamState&>(*adamW_.state().at(parameter.tensor.unsafeGetTensorImpl()));
}

void Optimizer::step(const Tensor& loss, float learningRate) {
    loss.backward();
    ++stepCount_;
    adamW_.param_groups().front().options().set_lr(learningRate);
    adamW_.step();
    for (const StoredParameter& parameter : parameters_) {
        if (isTable(parameter) && parameter.tensor.grad().defined()) {
            updateTable(parameter, learningRate * embeddingRateFactor_);
        }
        parameter.tensor.mutable_grad().reset();
    }
}

void Optimizer::updateTable(const StoredParameter& table, float learningRate) {
    const auto& options = static_cast<const torch::optim::AdamWOptions&>(adamW_.defaults());
    const auto [beta1, beta2] = options.betas();
    const AdamWStep step{.beta1 = static_cast<float>(beta1),
                         .beta2 = static_cast<float>(beta2),
                         .epsilon = static_cast<float>(options.eps()),
                         .decayFactor = static_cast<float>(1 - learningRate * options.weight_decay()),
                         .meanScale = static_cast<float>(learningRate / (1 - std::pow(beta1, stepCount_))),
                         .varianceScale = static_cast<float>(1 / (1 - std::pow(beta2, stepCount_)))};
    const Tensor gradient = table.tensor.grad().coalesce();
    const Tensor gradientValues = gradient.values().contiguous();
    const Tensor rows = gradient.indices().contiguous();
    const TensorRows gradients(gradientValues);
    const TensorRows values(table.tensor);
    const TensorRows means(getState(table).exp_avg());
    const TensorRows variances(getState(table).exp_avg_sq());
    for (std::size_t index = 0; const std::int64_t row : std::span(rows.const_data_ptr<std::int64_t>(), rows.numel())) {
        updateRow(step, values[row], gradients[index++].data(), means[row].data(), variances[row].data());
    }
}

void Optimizer::save(const std::string& prefix, SafetensorsFile& file) const {
    file.document[prefix + "steps"] = stepCount_;
    for (const StoredParameter& parameter : parameters_) {
        const auto& state = getState(parameter);
        writeTensor(parameter.getStoredView(state.exp_avg()), prefix + parameter.name + ".mean", file);
        writeTensor(parameter.getStoredView(state.exp_avg_sq()), prefix + parameter.name + ".variance", file);
    }
}

void Optimizer::load(const std::string& prefix, const SafetensorsFile& file) {
    stepCount_ = file.document.at(prefix + "steps");
    for (const StoredParameter& parameter : parameters_) {
        auto& state = getState(parameter);
        state.step(stepCount_);
        readTensor(file, prefix + parameter.name + ".mean", parameter.getStoredView(state.exp_avg()));
        readTensor(file, prefix + parameter.name + ".variance", parameter.getStoredView(state.exp_avg_sq()));
    }
}

} // namespace goeswith
