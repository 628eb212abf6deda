#include "core/vision/backbone.h"

#include "core/util/error.h"

#include <algorithm>
#include <format>

namespace goeswith {

const std::vector<Backbone>& getBackbones() {
    using enum Backbone::Architecture;
    static const std::vector<Backbone> backbones{
        {.name = "dinov2-small",
         .summary = "DINOv2 at 140 pixels, joined with colour",
         .architecture = Dinov2,
         .imageSize = 140,
         .networkFeatureCount = 768,
         .hasColorHistogram = true,
         .weights = HubFile{.repository = "facebook/dinov2-small",
                            .revision = "ed25f3a31f01632728cabb09d1542f84ab7b0056",
                            .name = "model.safetensors",
                            .sha256 = "ae1e99fcefd534ed978cdeb8326f08030c96e28b7a81ffcbc98a857c84d14be1"}},
        {.name = "resnet-50",
         .summary = "The paper's family of networks",
         .architecture = ResNet,
         .imageSize = 224,
         .networkFeatureCount = 2048,
         .weights = HubFile{.repository = "timm/resnet50.a1_in1k",
                            .revision = "767268603ca0cb0bfe326fa87277f19c419566ef",
                            .name = "model.safetensors",
                            .sha256 = "773525d5821de224f8f30c33377b7a795d7863e08522698200d3217d3f2a41bb"}},
        {.name = "resnet-152",
         .summary = "The paper's network",
         .architecture = ResNet,
         .imageSize = 224,
         .networkFeatureCount = 2048,
         .weights = HubFile{.repository = "timm/resnet152.a1_in1k",
                            .revision = "main",
                            .name = "model.safetensors",
                            .sha256 = ""}},
        {.name = textSearchBackboneName,
         .summary = "SigLIP joined with colour: slow, but it searches photos by words",
         .architecture = Siglip,
         .imageSize = 224,
         .networkFeatureCount = 768,
         .hasColorHistogram = true,
         .weights = HubFile{.repository = "google/siglip-base-patch16-224",
                            .revision = "7fd15f0689c79d79e38b1c2e2e2370a7bf2761ed",
                            .name = "model.safetensors",
                            .sha256 = "2c63cb7d1f2e95ba501893cbb8faeb4ea9a3af295498d35097126228659c2af8"}},
        {.name = "colour",
         .summary = "Colour histograms; needs no download",
         .imageSize = 48,
         .hasColorHistogram = true}};
    return backbones;
}

const Backbone& findBackbone(std::string_view name) {
    std::string knownNames;
    for (const Backbone& backbone : getBackbones()) {
        if (backbone.name == name) {
            return backbone;
        }
        knownNames += (knownNames.empty() ? "" : ", ") + backbone.name;
    }
    throw InputError(std::format("There is no backbone \"{}\". Choose one of: {}.", name, knownNames));
}

HubFile getTokenizerFile() {
    const HubFile& weights = findBackbone(textSearchBackboneName).weights;
    return {.repository = weights.repository,
            .revision = weights.revision,
            .name = "spiece.model",
            .sha256 = "1e5036bed065526c3c212dfbe288752391797c4bb1a284aa18c9a0b23fcaf8ec"};
}

std::string Backbone::getCacheKey() const {
    return std::format("{}@{} squash {}{}", name, weights.revision, imageSize, hasColorHistogram ? " rgb8" : "");
}

Matrix Backbone::computeFeatures(const ImageEncoder* network, std::span<const Image> images) const {
    Matrix features(images.size(), getFeatureCount());
    const Matrix embeddings = network && !images.empty() ? network->embed(images) : Matrix(images.size(), 0);
    if (!images.empty() && embeddings.getColumnCount() != networkFeatureCount) {
        throw InputError(std::format("The weights give {} features; backbone {} has {}.", embeddings.getColumnCount(),
                                     name, networkFeatureCount));
    }
    for (std::size_t index = 0; index < images.size(); ++index) {
        const auto histogramStart = std::ranges::copy(embeddings.getRow(index), features.getRow(index).begin()).out;
        if (hasColorHistogram) {
            std::ranges::copy(computeColorFeatures(images[index]), histogramStart);
        }
    }
    return features;
}

} // namespace goeswith
