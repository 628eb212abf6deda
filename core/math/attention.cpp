#include "core/math/attention.h"

#include "core/math/one_dnn.h"
#include "core/math/simd.h"
#include "core/math/target_clones.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <vector>

namespace goeswith {
namespace {

/// Approximates 2^`exponent` to five significant digits. Requires `exponent` <= 0.
[[gnu::always_inline]] inline float computeExp2(float exponent) {
    const float clamped = exponent > -100 ? exponent : -100;
    const auto integerPart = static_cast<std::int32_t>(clamped - 0.5F);
    const float x = (clamped - static_cast<float>(integerPart)) * std::numbers::ln2_v<float>;
    const float series = 1 + x * (1 + x * (1 / 2.0F + x * (1 / 6.0F + x * (1 / 24.0F + x * (1 / 120.0F)))));
    return series * std::bit_cast<float>((integerPart + 127) * (1 << 23));
}

/// Replaces each row of base-2 `logits` by its softmax. The rows are padded from `columnCount` to `stride`, a multiple
/// of `simdWidth`, so that the loops need no scalar remainder.
GOESWITH_VECTORIZED void applyRowSoftmax(float* logits, std::size_t rowCount, std::size_t columnCount,
                                         std::size_t stride) {
    for (float* row = logits; row != logits + rowCount * stride; row += stride) {
        std::fill(row + columnCount, row + stride, -1e30F);
        float maxLogit = row[0];
#pragma omp simd reduction(max : maxLogit)
        for (std::size_t index = 0; index < stride; ++index) {
            maxLogit = row[index] > maxLogit ? row[index] : maxLogit;
        }
        float sum = 0;
#pragma omp simd reduction(+ : sum)
        for (std::size_t index = 0; index < stride; ++index) {
            row[index] = computeExp2(row[index] - maxLogit);
            sum += row[index];
        }
        const float inverseSum = 1 / sum;
#pragma omp simd
        for (std::size_t index = 0; index < stride; ++index) {
            row[index] *= inverseSum;
        }
    }
}

} // namespace

void computeHeadAttention(AttentionHeadRows queries, AttentionHeadRows keys, AttentionHeadRows values,
                          std::size_t headSize, AttentionHeadRows output) {
    const std::size_t stride = (keys.tokenCount + simdWidth - 1) / simdWidth * simdWidth;
    thread_local std::vector<float> weights;
    weights.resize(queries.tokenCount * stride);
    const float scale = std::numbers::log2e_v<float> / std::sqrt(static_cast<float>(headSize));
    checkOneDnnStatus(dnnl_sgemm('N', 'T', queries.tokenCount, keys.tokenCount, headSize, scale, queries.data,
                                 queries.stride, keys.data, keys.stride, 0, weights.data(), stride),
                      "dnnl_sgemm");
    applyRowSoftmax(weights.data(), queries.tokenCount, keys.tokenCount, stride);
    checkOneDnnStatus(dnnl_sgemm('N', 'N', queries.tokenCount, headSize, keys.tokenCount, 1, weights.data(), stride,
                                 values.data, values.stride, 0, output.data, output.stride),
                      "dnnl_sgemm");
}

} // namespace goeswith
