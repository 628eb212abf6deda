#pragma once

#include "core/training/model_definition.h"
#include "core/vision/backbone.h"

namespace goeswith {

/// The interface of everything that needs LibTorch. That library is slow to load, so it is a run-time
/// module, which commands without a neural network never load.
class TorchModule {
public:
    virtual ~TorchModule() = default;

    virtual std::vector<ModelDefinition> defineModels() const = 0;
    /// `weights` is the content of `Backbone::weights`. Requires `Backbone::hasNetwork`.
    virtual std::unique_ptr<ImageEncoder> loadImageEncoder(const Backbone& backbone, std::string_view weights,
                                                           Precision precision) const = 0;
    /// Loads SigLIP's text tower from the contents of its weight file and of `getTokenizerFile`.
    virtual std::unique_ptr<TextEncoder> loadTextEncoder(std::string_view weights,
                                                         std::string_view tokenizer) const = 0;
};

/// Loads the module on first use.
const TorchModule& getTorchModule();

} // namespace goeswith
