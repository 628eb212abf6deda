#pragma once

#include "core/features/feature_pipeline.h"
#include "core/models/neural/batch_sampler.h"
#include "core/models/neural/network_options.h"
#include "core/tensor/tensor_conversion.h"

#include <torch/nn/module.h>

namespace goeswith {

/// The sizes that a dataset imposes on a network.
struct InputShape {
    /// The columns of `ModelInputs::dense`.
    int denseWidth = 0;
    int termCount = 0;
    /// Includes one index for all categories that training did not see.
    int categoryCount = 0;
    /// The items that have a warm vector.
    int warmCount = 0;
};

InputShape getInputShape(const FeaturePipeline& pipeline, std::size_t warmCount);

struct LossTerm {
    /// The name of its curve. Terms with the same name are reported as their sum.
    std::string name;
    /// A scalar.
    Tensor value;
    float weight = 1;
};

/// A vector for each of n items in each of its two roles.
struct ItemTensors {
    /// [n, seed width]
    Tensor seeds;
    /// [n, candidate width]
    Tensor candidates;
};

/// A trainable complement model; the same module trains and serves. An item's score for a seed and a target
/// category is `scoreCandidates(translate(seed vector, target), candidate vector)`.
///
/// Outside `computeLosses`, functions run without gradients and on several threads at once.
class Network : public torch::nn::Module {
public:
    /// Which examples and negatives a batch holds.
    virtual SamplingOptions getSamplingOptions() const = 0;

    /// Returns the losses of one batch. Any randomness must come from `random`, so that runs repeat.
    virtual std::vector<LossTerm> computeLosses(const ModelInputs& inputs, const Batch& batch, Random& random) = 0;

    /// Encodes the rows `rows` of `inputs`. `warmSlots` has the index of each one's warm vector, or -1.
    virtual ItemTensors encodeItems(const ModelInputs& inputs, std::span<const int> rows,
                                    std::span<const int> warmSlots) = 0;

    /// Maps `seeds` [n, seed width] and n target category indices to queries [n, candidate width].
    virtual Tensor translate(const Tensor& seeds, std::span<const int> targets) = 0;

    /// A network whose score is not the inner product of query and candidate overrides this and `scoreCandidates`.
    /// Its queries must not depend on the target, and it is served without a vector index.
    virtual bool hasInnerProductScore() const { return true; }

    /// Returns the scores [n] of `candidates` [n, candidate width] for `query` [candidate width].
    virtual Tensor scoreCandidates(const Tensor& query, const Tensor& candidates) { return candidates.mv(query); }
};

/// A neural model with its options parsed.
struct NetworkSpec {
    NetworkOptions options;
    /// Makes a network whose parameters are then initialized or loaded.
    std::function<std::shared_ptr<Network>(const InputShape&)> createNetwork;
};

} // namespace goeswith
