#pragma once

#include "core/math/matrix.h"

#include <cstdint>

namespace goeswith {

/// An inference-only linear layer with 8-bit multiplication. The weights are quantized symmetrically for each output,
/// and the inputs asymmetrically for each row, so a row's result does not depend on the rest of the batch.
class QuantizedLinear {
public:
    /// How `apply` writes the layer's result y: output = y, output = GELU(y), or output += y.
    enum class Epilogue { Store, Gelu, Add };

    /// `weight` is outputSize x inputSize, and `bias` has outputSize elements.
    QuantizedLinear(const Matrix& weight, std::span<const float> bias);

    /// `input` is `rowCount` x inputSize and `output` is `rowCount` x outputSize, both row-major.
    void apply(const float* input, std::size_t rowCount, float* output, Epilogue epilogue) const;

private:
    std::size_t inputSize_;
    std::vector<std::int8_t> weights_;
    /// 3 x outputSize: the weight scale, the sum of the dequantized weights, and the bias of each output.
    Matrix outputParameters_;
};

} // namespace goeswith
