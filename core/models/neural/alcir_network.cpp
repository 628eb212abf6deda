#include "core/models/neural/alcir_network.h"

namespace goeswith::alcir {
namespace {

/// The probability that a candidate trains without its warm vector, which is how a cold item is served.
constexpr float coldStartRate = 0.3F;
/// The weight of the translator's output beside its skip connection.
constexpr float residualWeight = 0.5F;

/// Returns the cross-entropy [n] of `logits` [n, categoryCount] against n category indices.
Tensor computeCrossEntropy(const Tensor& logits, std::span<const int> categories) {
    return at::cross_entropy_loss(logits, makeIndexTensor(categories, logits.device()), {}, at::Reduction::None);
}

/// Returns the mean cross-entropy of each query against the candidates of its block, with `Batch::relevant` as
/// the weighted targets.
Tensor computeSoftmaxLoss(const Tensor& queries, const Tensor& candidates, const Batch& batch) {
    std::vector<std::int64_t> queryCounts;
    std::vector<std::int64_t> candidateCounts;
    for (const auto& block : batch.blocks) {
        queryCounts.push_back(block.queryCount);
        candidateCounts.push_back(block.candidateCount);
    }
    const auto queryBlocks = queries.split_with_sizes(queryCounts);
    const auto candidateBlocks = candidates.split_with_sizes(candidateCounts);
    Tensor loss = at::zeros({}, queries.options());
    for (std::size_t block = 0, query = 0; block < batch.blocks.size(); ++block) {
        const Tensor targets = at::zeros({queryCounts[block], candidateCounts[block]});
        const TensorRows targetRows(targets);
        for (int row = 0; row < queryCounts[block]; ++row) {
            addScaled(targetRows[row], batch.relevant[query++], 1);
        }
        const Tensor logProbabilities = at::linear(queryBlocks[block], candidateBlocks[block]).log_softmax(1);
        loss = loss - logProbabilities.flatten().dot(targets.flatten().to(queries.device()));
    }
    return loss / queries.size(0);
}

} // namespace

TranslatorImpl::TranslatorImpl(const Options& options, int categoryCount)
    : useSkipConnection_(options.useSkipConnections),
      category_(register_module("category", EmbeddingTable(categoryCount, 2 * attributeEmbeddingSize, 0.2F))),
      hidden_(register_module(
          "hidden", torch::nn::Linear(options.embeddingSize + 2 * attributeEmbeddingSize, options.hiddenSize))),
      output_(register_module("output", torch::nn::Linear(options.hiddenSize, options.embeddingSize))) {}

Tensor TranslatorImpl::forward(const Tensor& vectors, std::span<const int> categories) {
    const Tensor input = at::cat({vectors * unitVectorScale, category_(categories)}, 1);
    const Tensor output = output_(hidden_(input).relu_());
    return normalizeRows(useSkipConnection_ ? vectors.add(output, residualWeight) : output);
}

Alcir::Alcir(const Options& options, const InputShape& shape)
    : options_(options), encoder_(register_module("encoder", ItemEncoder(options, shape))),
      translator_(register_module("translator", Translator(options, shape.categoryCount))) {
    if (options.useWarmVectors) {
        warm_ = register_module("warm", EmbeddingTable(shape.warmCount, options.embeddingSize + 1, 0.0F));
    }
    if (options.useCycleLoss && options.useSeparateReconstructor) {
        reconstructor_ = register_module("reconstructor", Translator(options, shape.categoryCount));
    }
    if (options.useClassifierLoss) {
        classifier_ =
            register_module("classifier", Mlp(options.embeddingSize, options.hiddenSize, shape.categoryCount));
    }
}

SamplingOptions Alcir::getSamplingOptions() const {
    return {.batchSize = options_.batchSize,
            .useSoftmax = options_.useSoftmax,
            .addUnlabeled = options_.useCycleLoss || options_.useClassifierLoss};
}

std::vector<LossTerm> Alcir::computeLosses(const ModelInputs& inputs, const Batch& batch, Random& random) {
    const float weightSum = (options_.useTripletLoss ? options_.tripletWeight : 0) +
                            (options_.useCycleLoss ? options_.cycleWeight : 0) +
                            (options_.useClassifierLoss ? options_.classifierWeight : 0);
    const Tensor vectors = encoder_(inputs, batch.items, &random);
    std::vector<LossTerm> losses;
    if (options_.useTripletLoss) {
        losses.push_back({.name = "triplet",
                          .value = computeRankingLoss(vectors, batch, random),
                          .weight = options_.tripletWeight / weightSum});
    }
    std::vector<int> realItems;
    std::vector<int> realCategories;
    std::vector<int> targets;
    const auto addRealItem = [&](int item) {
        realItems.push_back(item);
        realCategories.push_back(inputs.categories[batch.items[item]]);
    };
    for (const int seed : batch.auxiliarySeeds) {
        addRealItem(batch.seeds[seed]);
        targets.push_back(batch.targets[seed]);
    }
    if (options_.useCycleLoss) {
        losses.push_back({.name = "cycle",
                          .value = computeCycleLoss(selectRows(vectors, realItems), realCategories, targets),
                          .weight = options_.cycleWeight / weightSum});
    }
    if (options_.useClassifierLoss) {
        const Tensor classifierInputs = options_.stopClassifierGradient ? vectors.detach() : vectors;
        const Tensor translations = translator_(selectRows(classifierInputs, realItems), targets);
        for (const int seed : batch.auxiliarySeeds) {
            if (seed < std::ssize(batch.positives)) {
                addRealItem(batch.candidates[batch.positives[seed]]);
            }
        }
        const Tensor logits = classifier_(selectRows(classifierInputs, realItems));
        const float weight = options_.classifierWeight / weightSum;
        losses.push_back(
            {.name = "classifier", .value = computeCrossEntropy(logits, realCategories).mean(), .weight = weight});
        losses.push_back(
            {.name = "adversarial", .value = computeAdversarialLoss(translations, targets), .weight = weight});
    }
    return losses;
}

ItemTensors Alcir::encodeItems(const ModelInputs& inputs, std::span<const int> rows, std::span<const int> warmSlots) {
    const Tensor vectors = encoder_(inputs, rows);
    return {.seeds = vectors, .candidates = addWarmVectors(vectors, warmSlots)};
}

// A candidate's bias is its last coordinate, so a query ends in 1 and the score stays an inner product.
Tensor Alcir::translate(const Tensor& seeds, std::span<const int> targets) {
    const Tensor translations = translator_(seeds, targets);
    return warm_ ? at::constant_pad_nd(translations, {0, 1}, 1) : translations;
}

Tensor Alcir::addWarmVectors(const Tensor& vectors, std::span<const int> warmSlots) {
    if (!warm_) {
        return vectors;
    }
    const auto offsetsAndBiases = warm_(warmSlots).split_with_sizes({vectors.size(1), 1}, 1);
    return at::cat({normalizeRows(vectors + offsetsAndBiases[0]), offsetsAndBiases[1]}, 1);
}

Tensor Alcir::computeRankingLoss(const Tensor& vectors, const Batch& batch, Random& random) {
    std::vector<int> warmSlots = batch.warmSlots;
    std::ranges::replace_if(warmSlots, [&](int) { return warm_ && random.nextBernoulli(coldStartRate); }, -1);
    const std::size_t labeledCount = batch.positives.size();
    const Tensor queries = translate(selectRows(vectors, std::span(batch.seeds).first(labeledCount)),
                                     std::span(batch.targets).first(labeledCount));
    const Tensor candidates = addWarmVectors(selectRows(vectors, batch.candidates), warmSlots);
    if (options_.useSoftmax) {
        return computeSoftmaxLoss(queries / options_.temperature, candidates, batch);
    }
    const Tensor differences = selectRows(candidates, batch.negatives) - selectRows(candidates, batch.positives);
    return ((queries * differences).sum(1) + options_.margin).relu().mean();
}

Tensor Alcir::computeCycleLoss(const Tensor& seeds, std::span<const int> sources, std::span<const int> targets) {
    const Tensor reconstructions =
        (reconstructor_ ? reconstructor_ : translator_)(translator_(seeds, targets), sources);
    return at::mse_loss(reconstructions, options_.stopCycleGradient ? seeds.detach() : seeds) * seeds.size(1);
}

// Section 5.2. With gradient reversal, the translator descends the cross-entropy and the classifier ascends it. The
// classifier's term is clamped at chance level: cross-entropy is unbounded, so its weights would otherwise diverge.
Tensor Alcir::computeAdversarialLoss(const Tensor& translations, std::span<const int> targets) {
    if (!options_.useGradientReversal) {
        return computeCrossEntropy(classifier_(translations), targets).mean();
    }
    const Tensor logits = classifier_(translations.detach());
    const Tensor classifierTerm =
        computeCrossEntropy(logits, targets).clamp_max(std::log(static_cast<double>(logits.size(1)))).mean();
    const Tensor translatorTerm = computeCrossEntropy(classifier_->forwardFrozen(translations), targets).mean();
    return translatorTerm - (classifierTerm - classifierTerm.detach());
}

} // namespace goeswith::alcir
