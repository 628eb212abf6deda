#pragma once

#include "core/models/neural/network_options.h"
#include "core/models/neural/parameters.h"

#include <torch/optim/adamw.h>

namespace goeswith {

/// AdamW over one network. Dense parameters use torch::optim::AdamW. That rejects sparse gradients, so embedding
/// tables use a lazy variant that updates and decays only the rows with a gradient.
class Optimizer {
public:
    Optimizer(const torch::nn::Module& network, const NetworkOptions& options);

    /// Backpropagates `loss`, updates the parameters and clears their gradients.
    void step(const Tensor& loss, float learningRate);

    /// Stores the moments and the step count under names that start with `prefix`.
    void save(const std::string& prefix, SafetensorsFile& file) const;
    /// Throws InputError if a tensor is missing or has another shape.
    void load(const std::string& prefix, const SafetensorsFile& file);

private:
    torch::optim::AdamWParamState& getState(const StoredParameter& parameter) const;
    void updateTable(const StoredParameter& table, float learningRate);

    std::vector<StoredParameter> parameters_;
    float embeddingRateFactor_;
    /// Also holds the state of the tables, which are not among its parameters.
    torch::optim::AdamW adamW_;
    std::int64_t stepCount_ = 0;
};

} // namespace goeswith
