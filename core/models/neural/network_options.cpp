#include "core/models/neural/network_options.h"

namespace goeswith {

ParameterSchema<NetworkOptions> makeNetworkSchema() {
    using enum Parameter::Group;
    ParameterSchema<NetworkOptions> schema;
    schema.add(&NetworkOptions::useImage,
               {.key = setting::image,
                .label = "Photo",
                .help = "Read the photo. In a catalog without photos, the title takes its place",
                .group = Input});
    schema.add(&NetworkOptions::usePrice,
               {.key = setting::price, .label = "Price", .help = "Read the price, in 20 bins", .group = Input});
    schema.add(&NetworkOptions::useCategory,
               {.key = setting::category, .label = "Category", .help = "Read the item's own category", .group = Input});
    schema.add(&NetworkOptions::usePca, {.key = setting::pca,
                                         .label = "Reduced photos",
                                         .help = "Photo features by their principal components",
                                         .group = Step});
    schema.add(&NetworkOptions::backboneName,
               {.key = setting::backbone, .label = "Photo features", .help = "A backbone's name, or \"imported\""});
    schema.add(&NetworkOptions::maxEpochs, {.key = setting::epochs,
                                            .label = "Most epochs",
                                            .help = "Passes over the labels; 0 leaves it to early stopping",
                                            .maxValue = 1000});
    schema.add(&NetworkOptions::earlyStoppingEpochs,
               {.key = "patience",
                .label = "Patience",
                .help = "Epochs without a better validation score before training stops",
                .minValue = 1,
                .maxValue = 1000});
    schema.add(
        &NetworkOptions::batchSize,
        {.key = "batch", .label = "Batch", .help = "Labelled examples in a step", .minValue = 1, .maxValue = 65536});
    schema.add(&NetworkOptions::embeddingSize, {.key = setting::embeddingSize,
                                                .label = "Dimensions",
                                                .help = "The length of an item's vector",
                                                .minValue = 2,
                                                .maxValue = 1024,
                                                .searchValues = {64, 128}});
    schema.add(&NetworkOptions::hiddenSize, {.key = "hidden",
                                             .label = "Hidden units",
                                             .help = "The width of each MLP",
                                             .minValue = 2,
                                             .maxValue = 4096,
                                             .searchValues = {128, 256}});
    schema.add(&NetworkOptions::learningRate, {.key = "learning_rate",
                                               .label = "Learning rate",
                                               .help = "AdamW's step size",
                                               .minValue = 1e-6,
                                               .maxValue = 1,
                                               .searchValues = {0.0005, 0.001, 0.002, 0.004}});
    schema.add(&NetworkOptions::learningRateDecay, {.key = "rate_decay",
                                                    .label = "Rate decay",
                                                    .help = "The factor applied to the learning rate per epoch",
                                                    .minValue = 0.1,
                                                    .maxValue = 1});
    schema.add(&NetworkOptions::embeddingRateFactor,
               {.key = "embedding_rate",
                .label = "Embedding rate",
                .help = "The learning rate of embeddings, as a multiple of that of layers",
                .minValue = 0.01,
                .maxValue = 100});
    schema.add(&NetworkOptions::weightDecay, {.key = "weight_decay",
                                              .label = "Weight decay",
                                              .help = "AdamW's decoupled weight decay",
                                              .maxValue = 10,
                                              .searchValues = {0.05, 0.3, 1, 2}});
    schema.include(makeLabelSchema());
    return schema;
}

Parameter makeMarginParameter() {
    return {.key = "margin",
            .label = "Margin",
            .help = "The score by which a complement must exceed a negative",
            .maxValue = 2,
            .searchValues = {0.05, 0.1, 0.3, 0.6}};
}

} // namespace goeswith
