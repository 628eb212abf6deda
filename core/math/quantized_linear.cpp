#include "core/math/quantized_linear.h"

#include "core/math/one_dnn.h"
#include "core/math/target_clones.h"

#include <algorithm>
#include <cmath>

namespace goeswith {
namespace {

/// The rows of `QuantizedLinear::outputParameters_`.
constexpr std::size_t weightScaleRow = 0;
constexpr std::size_t weightSumRow = 1;
constexpr std::size_t biasRow = 2;

/// The byte b represents the value `minValue` + `step` * b.
struct QuantizationRange {
    float minValue = 0;
    float step = 0;
};

/// Without VNNI, oneDNN adds pairs of products in 16 bits, which can saturate with weights above 64.
float getMaxQuantizedWeight() {
    return isOneDnnIsaEnabled(dnnl_cpu_isa_avx512_core_vnni) ? 127 : 64;
}

GOESWITH_VECTORIZED QuantizationRange quantizeRow(const float* values, std::size_t size, std::uint8_t* bytes) {
    float minValue = values[0];
    float maxValue = values[0];
#pragma omp simd reduction(min : minValue) reduction(max : maxValue)
    for (std::size_t index = 0; index < size; ++index) {
        minValue = values[index] < minValue ? values[index] : minValue;
        maxValue = values[index] > maxValue ? values[index] : maxValue;
    }
    const float scale = 255 / std::max(maxValue - minValue, 1e-12F);
    const float offset = 0.5F - minValue * scale;
#pragma omp simd
    for (std::size_t index = 0; index < size; ++index) {
        bytes[index] = static_cast<std::uint8_t>(static_cast<std::int32_t>(values[index] * scale + offset));
    }
    return {.minValue = minValue, .step = 1 / scale};
}

/// GELU, with erf approximated by formula 7.1.28 of Abramowitz and Stegun, which needs no exponential.
[[gnu::always_inline]] inline float computeGelu(float value) {
    const float magnitude = std::abs(value);
    const float x = magnitude * 0.70710678F;
    float power =
        1 +
        x * (0.0705230784F +
             x * (0.0422820123F + x * (0.0092705272F + x * (0.0001520143F + x * (0.0002765672F + x * 0.0000430638F)))));
    power *= power;
    power *= power;
    power *= power;
    return 0.5F * (value + magnitude - magnitude / (power * power));
}

/// Converts the integer `sums` of one input row to floats, adds the bias, and writes `row` through `epilogue`.
GOESWITH_VECTORIZED void dequantizeRow(const std::int32_t* sums, QuantizationRange range,
                                       const Matrix& outputParameters, float* row, QuantizedLinear::Epilogue epilogue) {
    const std::size_t size = outputParameters.getColumnCount();
    const float* weightScales = outputParameters.getRow(weightScaleRow).data();
    const float* weightSums = outputParameters.getRow(weightSumRow).data();
    const float* biases = outputParameters.getRow(biasRow).data();
    const auto getValue = [&](std::size_t index) __attribute__((always_inline)) {
        return static_cast<float>(sums[index]) * range.step * weightScales[index] + range.minValue * weightSums[index] +
               biases[index];
    };
    const auto fillRow = [&](const auto& getResult) __attribute__((always_inline)) {
#pragma omp simd
        for (std::size_t index = 0; index < size; ++index) {
            row[index] = getResult(index);
        }
    };
    if (epilogue == QuantizedLinear::Epilogue::Gelu) {
        fillRow([&](std::size_t index) __attribute__((always_inline)) { return computeGelu(getValue(index)); });
    } else if (epilogue == QuantizedLinear::Epilogue::Add) {
        fillRow([&](std::size_t index) __attribute__((always_inline)) { return row[index] + getValue(index); });
    } else {
        fillRow(getValue);
    }
}

} // namespace

QuantizedLinear::QuantizedLinear(const Matrix& weight, std::span<const float> bias)
    : inputSize_(weight.getColumnCount()), weights_(weight.getValues().size()),
      outputParameters_(3, weight.getRowCount()) {
    static const float maxWeight = getMaxQuantizedWeight();
    std::ranges::copy(bias.first(weight.getRowCount()), outputParameters_.getRow(biasRow).begin());
    for (std::size_t output = 0; output < weight.getRowCount(); ++output) {
        const auto [minValue, maxValue] = std::ranges::minmax(weight.getRow(output));
        const float scale = std::max({-minValue, maxValue, 1e-20F}) / maxWeight;
        int sum = 0;
        for (std::size_t offset = output * inputSize_; const float value : weight.getRow(output)) {
            const auto rounded = static_cast<int>(std::lrint(value / scale));
            weights_[offset++] = static_cast<std::int8_t>(rounded);
            sum += rounded;
        }
        outputParameters_.getRow(weightScaleRow)[output] = scale;
        outputParameters_.getRow(weightSumRow)[output] = static_cast<float>(sum) * scale;
    }
}

void QuantizedLinear::apply(const float* input, std::size_t rowCount, float* output, Epilogue epilogue) const {
    const std::size_t outputSize = outputParameters_.getColumnCount();
    thread_local std::vector<std::uint8_t> bytes;
    thread_local std::vector<std::int32_t> sums;
    bytes.resize(std::max(bytes.size(), rowCount * inputSize_));
    sums.resize(std::max(sums.size(), rowCount * outputSize));
    std::vector<QuantizationRange> ranges(rowCount);
    for (std::size_t row = 0; row < rowCount; ++row) {
        ranges[row] = quantizeRow(input + row * inputSize_, inputSize_, &bytes[row * inputSize_]);
    }
    const std::int32_t zeroOffset = 0;
    checkOneDnnStatus(dnnl_gemm_u8s8s32('N', 'T', 'F', rowCount, outputSize, inputSize_, 1, bytes.data(), inputSize_, 0,
                                        weights_.data(), inputSize_, 0, 0, sums.data(), outputSize, &zeroOffset),
                      "dnnl_gemm_u8s8s32");
    for (std::size_t row = 0; row < rowCount; ++row) {
        dequantizeRow(&sums[row * outputSize], ranges[row], outputParameters_, output + row * outputSize, epilogue);
    }
}

} // namespace goeswith
