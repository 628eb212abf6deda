#include "core/models/neural/item_encoder.h"
#include "core/models/neural/neural_model.h"

namespace goeswith::p_companion {
namespace {

struct Options : NetworkOptions {
    float margin = 0.1F;
};

/// The P-Companion baseline (section 6.1 of the ALCIR paper): the query is the seed's vector, scaled elementwise by
/// a learned vector of the target category.
class PCompanion : public Network {
public:
    PCompanion(const Options& options, const InputShape& shape)
        : options_(options), encoder_(register_module("encoder", ItemEncoder(options, shape))),
          scales_(register_module("target", EmbeddingTable(shape.categoryCount, options.embeddingSize, 0.2F))) {}

    SamplingOptions getSamplingOptions() const override { return {.batchSize = options_.batchSize}; }

    /// The squared distance to a complement should be under 1 − margin, and to a negative over 1 + margin.
    std::vector<LossTerm> computeLosses(const ModelInputs& inputs, const Batch& batch, Random& random) override {
        const Tensor vectors = encoder_(inputs, batch.items, &random);
        const Tensor queries = translate(selectRows(vectors, batch.seeds), batch.targets);
        const Tensor candidates = selectRows(vectors, batch.candidates);
        const auto computeExcess = [&](std::span<const int> indices) {
            return (queries - selectRows(candidates, indices)).square().sum(1) - 1;
        };
        const Tensor positiveLoss = (options_.margin + computeExcess(batch.positives)).relu();
        const Tensor negativeLoss = (options_.margin - computeExcess(batch.negatives)).relu();
        return {{.name = "hinge", .value = (positiveLoss + negativeLoss).mean()}};
    }

    ItemTensors encodeItems(const ModelInputs& inputs, std::span<const int> rows,
                            std::span<const int> /*warmSlots*/) override {
        const Tensor vectors = encoder_(inputs, rows);
        return {.seeds = vectors, .candidates = vectors};
    }

    Tensor translate(const Tensor& seeds, std::span<const int> targets) override {
        return normalizeRows(seeds * (scales_(targets) + 1));
    }

private:
    Options options_;
    ItemEncoder encoder_;
    EmbeddingTable scales_;
};

} // namespace

std::vector<ModelDefinition> defineModels() {
    ParameterSchema<Options> schema;
    schema.include(makeNetworkSchema()).add(&Options::margin, makeMarginParameter());
    return {defineNeuralModel<PCompanion>("p-companion", "The seed's vector, scaled for the target category", schema)};
}

} // namespace goeswith::p_companion
