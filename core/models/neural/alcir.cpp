#include "core/models/neural/alcir_network.h"
#include "core/models/neural/neural_model.h"

namespace goeswith::alcir {
namespace {

ParameterSchema<Options> makeSchema() {
    using enum Parameter::Group;
    constexpr auto weightHelp = "Weights are rescaled to sum to 1";
    ParameterSchema<Options> schema;
    schema.add(&Options::useTripletLoss, {.key = setting::tripletLoss,
                                          .label = "Triplet",
                                          .help = "Rank a true complement above other items of its category",
                                          .group = Loss});
    schema.add(&Options::useCycleLoss, {.key = setting::cycleLoss,
                                        .label = "Cycle",
                                        .help = "A translation must lead back to its seed",
                                        .group = Loss});
    schema.add(&Options::useClassifierLoss, {.key = setting::classifierLoss,
                                             .label = "Classifier",
                                             .help = "A translation must be classified as the target category",
                                             .group = Loss});
    schema.add(&Options::useSoftmax, {.key = "softmax",
                                      .label = "Many negatives",
                                      .help = "A softmax over the target category in place of one triplet",
                                      .group = Step});
    schema.add(&Options::useWarmVectors, {.key = "warm",
                                          .label = "Warm vectors",
                                          .help = "A learnt vector and bias for each candidate that has labels",
                                          .group = Step});
    schema.add(&Options::useSkipConnections, {.key = "skip",
                                              .label = "Skip connections",
                                              .help = "Shortcuts around the encoder and the translator",
                                              .group = Step});
    schema.add(&Options::useText, {.key = setting::text,
                                   .label = "Titles and attributes",
                                   .help = "Read titles, descriptions and attributes",
                                   .group = Step});
    schema.add(&Options::useWordEmbeddings, {.key = setting::wordVectors,
                                             .label = "Word vectors",
                                             .help = "A learnt vector for each word and attribute value",
                                             .group = Step});
    schema.add(&Options::useReranker, {.key = setting::reranker,
                                       .label = "Look-alike blend",
                                       .help = "Rerank with the complements of items that resemble the seed",
                                       .group = Step});
    schema.add(&Options::useDropout, {.key = "dropout",
                                      .label = "Input dropout",
                                      .help = "Hide inputs at random, which also prepares for missing ones",
                                      .group = Step});
    schema.add(&Options::useWeightAveraging, {.key = "averaging",
                                              .label = "Weight averaging",
                                              .help = "Serve a running average of the weights",
                                              .group = Step});
    schema.add(&Options::useEnsemble,
               {.key = setting::ensemble, .label = "Ensemble", .help = "The mean of several networks", .group = Step});
    schema.add(&Options::useSeparateReconstructor, {.key = "own_reconstructor",
                                                    .label = "Own reconstructor",
                                                    .help = "Off, the translator also translates back",
                                                    .group = Design});
    schema.add(&Options::stopCycleGradient, {.key = "stop_cycle_gradient",
                                             .label = "Cycle stop-gradient",
                                             .help = "The cycle loss's label is detached",
                                             .group = Design});
    schema.add(&Options::stopClassifierGradient, {.key = "stop_classifier_gradient",
                                                  .label = "Classifier stop-gradient",
                                                  .help = "The classifier's gradient does not reach the encoder",
                                                  .group = Design});
    schema.add(&Options::useGradientReversal, {.key = "reversal",
                                               .label = "Gradient reversal",
                                               .help = "The classifier ascends its loss on translations",
                                               .group = Design});
    schema
        .add(
            &Options::tripletWeight,
            {.key = "triplet_weight", .label = "Triplet weight", .help = weightHelp, .minValue = 1e-4, .maxValue = 100})
        .activateIf(&Options::useTripletLoss);
    schema
        .add(&Options::cycleWeight, {.key = "cycle_weight",
                                     .label = "Cycle weight",
                                     .help = weightHelp,
                                     .minValue = 1e-4,
                                     .maxValue = 100,
                                     .searchValues = {0.01, 0.02, 0.05, 0.1, 0.3}})
        .activateIf(&Options::useCycleLoss);
    schema
        .add(&Options::classifierWeight, {.key = "classifier_weight",
                                          .label = "Classifier weight",
                                          .help = weightHelp,
                                          .minValue = 1e-5,
                                          .maxValue = 100,
                                          .searchValues = {0.0001, 0.0003, 0.001, 0.003, 0.01}})
        .activateIf(&Options::useClassifierLoss);
    schema.add(&Options::margin, makeMarginParameter()).activateIf(std::not_fn(&Options::useSoftmax));
    schema.add(&Options::temperature, {.key = "temperature",
                                       .label = "Temperature",
                                       .help = "Of the softmax over many negatives",
                                       .minValue = 0.005,
                                       .maxValue = 10});
    schema.add(&Options::dropoutRate, {.key = "dropout_rate",
                                       .label = "Dropout rate",
                                       .help = "The share of input values that is hidden",
                                       .maxValue = 0.9});
    schema.add(&Options::ensembleSize, {.key = setting::ensembleSize,
                                        .label = "Ensemble size",
                                        .help = "Networks in the ensemble",
                                        .minValue = 2,
                                        .maxValue = 16});
    schema.include(makeNetworkSchema());
    return schema;
}

Options makeSupervisedOptions() {
    Options options;
    options.useCycleLoss = false;
    options.useClassifierLoss = false;
    return options;
}

Options makePlusOptions() {
    Options options = makeSupervisedOptions();
    options.useSoftmax = true;
    options.useWarmVectors = true;
    options.useSkipConnections = true;
    options.useText = true;
    options.useWordEmbeddings = true;
    options.useReranker = true;
    options.useDropout = true;
    options.useWeightAveraging = true;
    options.useEnsemble = true;
    options.usePca = true;
    options.learningRate = 0.003F;
    options.learningRateDecay = 0.9F;
    options.embeddingRateFactor = 1.5F;
    options.weightDecay = 0.05F;
    options.batchSize = 512;
    options.hiddenSize = 128;
    options.earlyStoppingEpochs = 1;
    return options;
}

} // namespace

std::vector<ModelDefinition> defineModels() {
    const ParameterSchema<Options> schema = makeSchema();
    return {defineNeuralModel<Alcir>("alcir-plus", "ALCIR with everything a shop has: the most accurate", schema,
                                     makePlusOptions()),
            defineNeuralModel<Alcir>("alcir", "The paper's method", schema),
            defineNeuralModel<Alcir>("alcir-sup", "The paper's method with the triplet loss alone", schema,
                                     makeSupervisedOptions())};
}

} // namespace goeswith::alcir
