#include "core/models/neural/item_encoder.h"
#include "core/models/neural/neural_model.h"

namespace goeswith::dcf {
namespace {

/// The MLP over the concatenation of a seed and a candidate. Its first layer is split by role, so that each item
/// passes through it once instead of once per pair.
struct JointMlp : torch::nn::Module {
    explicit JointMlp(const NetworkOptions& options)
        : seed(register_module("seed", torch::nn::Linear(options.embeddingSize, options.hiddenSize))),
          candidate(register_module("candidate", torch::nn::Linear(options.embeddingSize, options.hiddenSize))),
          output(register_module("output", torch::nn::Linear(options.hiddenSize, 1))) {}

    /// Returns the logits [n] for outputs of `seed` and `candidate` that broadcast to [n, hiddenSize].
    Tensor forward(const Tensor& seeds, const Tensor& candidates) {
        return output((seeds + candidates).relu_()).squeeze(1);
    }

    torch::nn::Linear seed;
    torch::nn::Linear candidate;
    torch::nn::Linear output;
};

/// The DCF baseline (section 6.1 of the ALCIR paper): one encoder for seeds and one for candidates, joined by an
/// MLP that classifies the pair. Negatives come from the whole catalog.
class Dcf : public Network {
public:
    Dcf(const NetworkOptions& options, const InputShape& shape)
        : batchSize_(options.batchSize), seedEncoder_(register_module("seed", ItemEncoder(options, shape))),
          candidateEncoder_(register_module("candidate", ItemEncoder(options, shape))),
          joint_(register_module("joint", std::make_shared<JointMlp>(options))) {}

    SamplingOptions getSamplingOptions() const override {
        return {.batchSize = batchSize_, .useCatalogNegatives = true};
    }

    std::vector<LossTerm> computeLosses(const ModelInputs& inputs, const Batch& batch, Random& random) override {
        const auto toInputRows = [&](std::vector<int> items) {
            std::ranges::transform(items, items.begin(), [&](int item) { return batch.items[item]; });
            return items;
        };
        const Tensor seeds = encodeSeeds(inputs, toInputRows(batch.seeds), &random);
        const Tensor candidates = encodeCandidates(inputs, toInputRows(batch.candidates), &random);
        const Tensor positiveLogits = joint_->forward(seeds, selectRows(candidates, batch.positives));
        const Tensor negativeLogits = joint_->forward(seeds, selectRows(candidates, batch.negatives));
        return {{.name = "cross-entropy",
                 .value = (at::softplus(-positiveLogits) + at::softplus(negativeLogits)).mean() / 2}};
    }

    ItemTensors encodeItems(const ModelInputs& inputs, std::span<const int> rows,
                            std::span<const int> /*warmSlots*/) override {
        return {.seeds = encodeSeeds(inputs, rows, nullptr), .candidates = encodeCandidates(inputs, rows, nullptr)};
    }

    Tensor translate(const Tensor& seeds, std::span<const int> /*targets*/) override { return seeds; }
    bool hasInnerProductScore() const override { return false; }
    Tensor scoreCandidates(const Tensor& query, const Tensor& candidates) override {
        return joint_->forward(query, candidates);
    }

private:
    Tensor encodeSeeds(const ModelInputs& inputs, std::span<const int> rows, Random* random) {
        return joint_->seed(seedEncoder_(inputs, rows, random) * unitVectorScale);
    }

    Tensor encodeCandidates(const ModelInputs& inputs, std::span<const int> rows, Random* random) {
        return joint_->candidate(candidateEncoder_(inputs, rows, random) * unitVectorScale);
    }

    int batchSize_;
    ItemEncoder seedEncoder_;
    ItemEncoder candidateEncoder_;
    std::shared_ptr<JointMlp> joint_;
};

/// DCF with negatives from the target category.
class HardDcf : public Dcf {
public:
    using Dcf::Dcf;

    SamplingOptions getSamplingOptions() const override { return {.batchSize = Dcf::getSamplingOptions().batchSize}; }
};

} // namespace

std::vector<ModelDefinition> defineModels() {
    return {defineNeuralModel<Dcf>("dcf", "Two encoders joined by an MLP", makeNetworkSchema()),
            defineNeuralModel<HardDcf>("dcf-hard", "DCF with negatives from the target category", makeNetworkSchema())};
}

} // namespace goeswith::dcf
