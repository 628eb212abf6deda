#include "core/models/neural/neural_model.h"
#include "core/models/registry/torch_module.h"
#include "core/vision/backbones/backbone_loaders.h"

namespace goeswith {
namespace {

class LoadedTorchModule : public TorchModule {
public:
    std::vector<ModelDefinition> defineModels() const override { return defineNeuralModels(); }

    std::unique_ptr<ImageEncoder> loadImageEncoder(const Backbone& backbone, std::string_view weights,
                                                   Precision precision) const override {
        switch (backbone.architecture) {
        case Backbone::Architecture::Dinov2:
            return loadDinov2(weights, precision);
        case Backbone::Architecture::ResNet:
            return loadResNet(weights, precision);
        case Backbone::Architecture::Siglip:
            return loadSiglip(weights, precision);
        case Backbone::Architecture::None:
            break;
        }
        throw std::logic_error("loadImageEncoder: backbone " + backbone.name + " has no network.");
    }

    std::unique_ptr<TextEncoder> loadTextEncoder(std::string_view weights, std::string_view tokenizer) const override {
        return loadSiglipText(weights, tokenizer);
    }
};

} // namespace

extern "C" const TorchModule* goeswithGetTorchModule() {
    static const LoadedTorchModule module;
    return &module;
}

} // namespace goeswith
