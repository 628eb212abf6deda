#include "core/vision/backbones/frozen_layers.h"

#include "core/math/one_dnn.h"

#include <ATen/core/dispatch/Dispatcher.h>

namespace goeswith {
namespace {

const std::vector<std::int64_t> noDilation{1, 1};
const c10::IValue none;

c10::IValue makeEmptyScalarList() {
    return c10::List<std::optional<at::Scalar>>();
}

/// LibTorch offers its fused oneDNN operators through the dispatcher only.
Tensor callOneDnn(const char* name, const char* overload, torch::jit::Stack arguments) {
    c10::Dispatcher::singleton().findSchemaOrThrow(name, overload).callBoxed(arguments);
    return arguments.front().toTensor();
}

} // namespace

at::TensorOptions getInferenceOptions(Precision precision) {
    const bool native = precision == Precision::Native;
    if (at::hasCUDA()) {
        return at::TensorOptions(at::kCUDA).dtype(at::kFloat);
    }
    const bool hasBfloat16 = isOneDnnIsaEnabled(dnnl_cpu_isa_avx512_core_bf16);
    return at::TensorOptions(at::kCPU).dtype(native && hasBfloat16 ? at::kBFloat16 : at::kFloat);
}

bool canUseInt8(Precision precision) {
    return precision == Precision::Native && !at::hasCUDA() && isOneDnnIsaEnabled(dnnl_cpu_isa_avx2);
}

Tensor preprocessImages(std::span<const Image> images, int imageSize, std::array<float, 3> mean,
                        std::array<float, 3> standardDeviation, const at::TensorOptions& options) {
    const Tensor batch = at::empty({std::ssize(images), imageSize, imageSize, 3}, options);
    std::int64_t index = 0;
    const auto repeatPerPixel = [&](const std::array<float, 3>& values) {
        return at::tensor(at::ArrayRef<float>(values)).repeat({imageSize}) * 255;
    };
    const Tensor rowMean = repeatPerPixel(mean);
    const Tensor rowDeviation = repeatPerPixel(standardDeviation);
    for (const Image& image : images) {
        const Tensor pixels =
            at::from_blob(const_cast<std::uint8_t*>(image.pixels.data()), {1, image.height, image.width, 3}, at::kByte);
        const Tensor square = at::_upsample_bicubic2d_aa(pixels.permute({0, 3, 1, 2}), {imageSize, imageSize}, false);
        const Tensor rows = square.permute({0, 2, 3, 1}).reshape({imageSize, imageSize * 3}).to(at::kFloat);
        batch[index++].view_as(rows).copy_(rows.sub_(rowMean).div_(rowDeviation));
    }
    return batch.permute({0, 3, 1, 2});
}

FrozenLinear::FrozenLinear(const Tensor& weight, const Tensor& bias, const at::TensorOptions& options, bool useInt8)
    : bias_(bias.to(options, false, true)) {
    if (useInt8) {
        quantized_ = std::make_shared<QuantizedLinear>(copyToMatrix(weight),
                                                       copyToMatrix(bias.expand({1, weight.size(0)})).getValues());
        weight_ = at::empty({0, weight.size(1)});
        return;
    }
    weight_ = weight.contiguous().to(options, false, true);
    if (weight_.is_cpu()) {
        constexpr int typicalRowCount = 800;
        weight_ = callOneDnn("mkldnn::_reorder_linear_weight", "", {weight_, typicalRowCount});
    }
}

Tensor FrozenLinear::applyInt8(const Tensor& input, Tensor output, QuantizedLinear::Epilogue epilogue) const {
    TORCH_CHECK(input.size(2) == weight_.size(1) && output.size(2) == bias_.size(0), "applyInt8: input ", input.sizes(),
                " and output ", output.sizes(), " do not match a layer of ", weight_.size(1), " inputs and ",
                bias_.size(0), " outputs.");
    quantized_->apply(input.contiguous().data_ptr<float>(), input.size(0) * input.size(1), output.data_ptr<float>(),
                      epilogue);
    return output;
}

Tensor FrozenLinear::operator()(const Tensor& input, Activation activation) const {
    if (quantized_) {
        return applyInt8(input, at::empty({input.size(0), input.size(1), bias_.size(0)}),
                         activation == Activation::None ? QuantizedLinear::Epilogue::Store
                                                        : QuantizedLinear::Epilogue::Gelu);
    }
    const char* approximation = activation == Activation::GeluTanh ? "tanh" : "none";
    if (input.is_cpu()) {
        return callOneDnn("mkldnn::_linear_pointwise", "",
                          {input, weight_, bias_, activation == Activation::None ? "none" : "gelu",
                           makeEmptyScalarList(), approximation});
    }
    const Tensor output = at::linear(input, weight_, bias_);
    return activation == Activation::None ? output : at::gelu(output, approximation);
}

Tensor FrozenLinear::addToResidual(const Tensor& residual, const Tensor& input) const {
    return quantized_ ? applyInt8(input, residual, QuantizedLinear::Epilogue::Add) : (*this)(input).add_(residual);
}

FrozenConvolution::FrozenConvolution(const Tensor& weight, const Tensor& bias, std::int64_t stride,
                                     std::int64_t imageSize, const at::TensorOptions& options)
    : weight_(weight.to(options, false, true, at::MemoryFormat::ChannelsLast)), bias_(bias.to(options, false, true)),
      stride_(2, stride), padding_(2, weight.size(2) / 2) {
    if (weight_.is_cpu()) {
        const std::vector<std::int64_t> typicalInputShape{4, weight.size(1), imageSize, imageSize};
        weight_ = callOneDnn("mkldnn::_reorder_convolution_weight", "",
                             {weight_, padding_, stride_, noDilation, 1, typicalInputShape});
    }
}

Tensor FrozenConvolution::operator()(const Tensor& input, bool applyRelu) const {
    if (input.is_cpu()) {
        return callOneDnn("mkldnn::_convolution_pointwise", "",
                          {input, weight_, bias_, padding_, stride_, noDilation, 1, applyRelu ? "relu" : "none",
                           makeEmptyScalarList(), none});
    }
    const Tensor output = at::conv2d(input, weight_, bias_, stride_, padding_);
    return applyRelu ? output.relu_() : output;
}

Tensor FrozenConvolution::addToResidual(const Tensor& residual, const Tensor& input) const {
    if (input.is_cpu()) {
        return callOneDnn("mkldnn::_convolution_pointwise_", "binary",
                          {residual, input, weight_, bias_, padding_, stride_, noDilation, 1, "add", none, "relu",
                           makeEmptyScalarList(), none});
    }
    return residual.add_((*this)(input, false)).relu_();
}

} // namespace goeswith
