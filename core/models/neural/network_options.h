#pragma once

#include "core/training/training_labels.h"

namespace goeswith {

/// The options that the trainer, the item encoder and the recommender read. A model's options derive from these.
struct NetworkOptions : LabelOptions {
    bool useImage = true;
    bool usePrice = true;
    bool useCategory = true;
    /// Whether image features are reduced to their principal components.
    bool usePca = false;
    std::string backboneName = "dinov2-small";
    /// 0 leaves the number of epochs to early stopping.
    int maxEpochs = 0;
    /// Training stops after this many epochs without a better validation score.
    int earlyStoppingEpochs = 5;
    int batchSize = 2048;
    int embeddingSize = 128;
    int hiddenSize = 256;
    float learningRate = 0.001F;
    /// The factor applied to the learning rate per epoch.
    float learningRateDecay = 0.95F;
    /// The learning rate of embedding tables, as a multiple of `learningRate`.
    float embeddingRateFactor = 10;
    float weightDecay = 0.3F;

    // `makeNetworkSchema` omits the rest; a model adds those that it supports to its schema.
    bool useText = false;
    bool useWordEmbeddings = false;
    bool useSkipConnections = false;
    /// Whether each candidate with labels has a learned vector and bias.
    bool useWarmVectors = false;
    bool useReranker = false;
    bool useDropout = false;
    float dropoutRate = 0.3F;
    bool useWeightAveraging = false;
    bool useEnsemble = false;
    int ensembleSize = 4;

    int getMemberCount() const { return useEnsemble ? ensembleSize : 1; }
};

/// The parameters that every neural model has.
ParameterSchema<NetworkOptions> makeNetworkSchema();

/// Describes the margin of a hinge or triplet loss.
Parameter makeMarginParameter();

} // namespace goeswith
