#include "core/vision/backbones/backbone_loaders.h"
#include "core/vision/backbones/frozen_layers.h"

#include <format>

namespace goeswith {
namespace {

constexpr int imageSize = 224;

/// The number of blocks in each stage is inferred from the tensor names.
class ResNet : public ImageEncoder {
public:
    ResNet(const SafetensorsFile& weights, const at::TensorOptions& options) : options_(options) {
        stem_ = foldBatchNorm(weights, "conv1", "bn1", 2, imageSize);
        int inputSize = imageSize / 4;
        for (int stage = 1; stage <= 4; ++stage) {
            for (int index = 0;; ++index) {
                const std::string block = std::format("layer{}.{}.", stage, index);
                if (index > 0 && !weights.hasTensor(block + "conv1.weight")) {
                    break;
                }
                const int stride = stage > 1 && index == 0 ? 2 : 1;
                blocks_.push_back({foldBatchNorm(weights, block + "conv1", block + "bn1", 1, inputSize),
                                   foldBatchNorm(weights, block + "conv2", block + "bn2", stride, inputSize),
                                   foldBatchNorm(weights, block + "conv3", block + "bn3", 1, inputSize / stride),
                                   index == 0 ? std::optional(foldBatchNorm(weights, block + "downsample.0",
                                                                            block + "downsample.1", stride, inputSize))
                                              : std::nullopt});
                inputSize /= stride;
            }
        }
    }

    Matrix embed(std::span<const Image> images) const override {
        const c10::InferenceMode inference;
        Tensor featureMaps =
            preprocessImages(images, imageSize, {0.485F, 0.456F, 0.406F}, {0.229F, 0.224F, 0.225F}, options_);
        featureMaps = at::max_pool2d(stem_(featureMaps, true), 3, 2, 1);
        for (const Block& block : blocks_) {
            const Tensor inner = block.spatial(block.reduce(featureMaps, true), true);
            featureMaps =
                block.expand.addToResidual(block.shortcut ? (*block.shortcut)(featureMaps, false) : featureMaps, inner);
        }
        return copyToMatrix(featureMaps.to(at::kFloat).mean({2, 3}));
    }

private:
    struct Block {
        FrozenConvolution reduce;
        FrozenConvolution spatial;
        FrozenConvolution expand;
        std::optional<FrozenConvolution> shortcut;
    };

    /// A convolution with its batch normalisation folded in.
    FrozenConvolution foldBatchNorm(const SafetensorsFile& weights, const std::string& convolution,
                                    const std::string& norm, int stride, int inputSize) const {
        const auto read = [&](const std::string& name) { return borrowTensor(weights, name); };
        const Tensor scale = read(norm + ".weight") / (read(norm + ".running_var") + 1e-5).sqrt();
        return {read(convolution + ".weight") * scale.view({-1, 1, 1, 1}),
                read(norm + ".bias") - read(norm + ".running_mean") * scale, stride, inputSize, options_};
    }

    at::TensorOptions options_;
    FrozenConvolution stem_;
    std::vector<Block> blocks_;
};

} // namespace

std::unique_ptr<ImageEncoder> loadResNet(std::string_view weights, Precision precision) {
    return std::make_unique<ResNet>(SafetensorsFile::parse(weights), getInferenceOptions(precision));
}

} // namespace goeswith
