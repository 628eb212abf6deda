#pragma once

#include "core/vision/backbone.h"

#include <memory>

namespace goeswith {

// Each function takes the bytes of the publisher's safetensors file, and throws InputError if a tensor is missing.

/// DINOv2 (Oquab et al., 2023). Its features are the class token followed by the mean of the patch tokens.
std::unique_ptr<ImageEncoder> loadDinov2(std::string_view weights, Precision precision);
/// A bottleneck ResNet (He et al., 2016) in timm's layout. Its features are the pooled output of the last stage.
std::unique_ptr<ImageEncoder> loadResNet(std::string_view weights, Precision precision);
/// The image tower of SigLIP (Zhai et al., 2023).
std::unique_ptr<ImageEncoder> loadSiglip(std::string_view weights, Precision precision);
/// The text tower of SigLIP. `vocabulary` is its serialized SentencePiece model.
std::unique_ptr<TextEncoder> loadSiglipText(std::string_view weights, std::string_view vocabulary);

} // namespace goeswith
