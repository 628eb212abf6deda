#pragma once

#include "core/math/quantized_linear.h"
#include "core/tensor/tensor_conversion.h"
#include "core/vision/backbone.h"

#include <array>

namespace goeswith {

/// Returns the device and data type for inference: CUDA if LibTorch has it, otherwise the CPU.
at::TensorOptions getInferenceOptions(Precision precision);

/// Whether `precision` and the CPU allow int8 matrix products.
bool canUseInt8(Precision precision);

/// Resizes (bicubic, antialiased) and standardizes `images` into a channels-last [n, 3, imageSize, imageSize] batch.
Tensor preprocessImages(std::span<const Image> images, int imageSize, std::array<float, 3> mean,
                        std::array<float, 3> standardDeviation, const at::TensorOptions& options);

enum class Activation { None, Gelu, GeluTanh };

/// An inference-only linear layer. On the CPU it keeps its weights in oneDNN's layout and fuses the activation.
class FrozenLinear {
public:
    FrozenLinear() = default;
    /// `weight` is [outputs, inputs]. `useInt8` requires `canUseInt8` and float32 `options`.
    FrozenLinear(const Tensor& weight, const Tensor& bias, const at::TensorOptions& options, bool useInt8 = false);

    Tensor operator()(const Tensor& input, Activation activation = Activation::None) const;
    /// Returns residual + layer(input). With int8 it overwrites `residual`, which must be contiguous.
    Tensor addToResidual(const Tensor& residual, const Tensor& input) const;

private:
    Tensor applyInt8(const Tensor& input, Tensor output, QuantizedLinear::Epilogue epilogue) const;

    Tensor weight_;
    Tensor bias_;
    std::shared_ptr<const QuantizedLinear> quantized_;
};

/// An inference-only convolution with "same" padding, optimized like `FrozenLinear`.
class FrozenConvolution {
public:
    FrozenConvolution() = default;
    /// oneDNN chooses the weight layout for inputs of side `imageSize`; another size reorders them on every call.
    FrozenConvolution(const Tensor& weight, const Tensor& bias, std::int64_t stride, std::int64_t imageSize,
                      const at::TensorOptions& options);

    Tensor operator()(const Tensor& input, bool applyRelu) const;
    /// Returns relu(residual + layer(input)), overwriting `residual`.
    Tensor addToResidual(const Tensor& residual, const Tensor& input) const;

private:
    Tensor weight_;
    Tensor bias_;
    std::vector<std::int64_t> stride_;
    std::vector<std::int64_t> padding_;
};

} // namespace goeswith
