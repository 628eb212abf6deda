#pragma once

#include <cstddef>

namespace goeswith {

/// One attention head's `tokenCount` x headSize slice of a buffer in which the heads are interleaved.
struct AttentionHeadRows {
    /// The head's first element for the first token.
    float* data;
    std::size_t tokenCount;
    /// The distance between consecutive tokens, in floats.
    std::size_t stride;
};

/// Computes `output` = softmax(`queries` x `keys`^T / sqrt(`headSize`)) x `values` for one head. `values` has the
/// token count of `keys`, and `output` that of `queries`.
/// On AMD CPUs this is three times as fast as LibTorch's implementation, which uses MKL.
void computeHeadAttention(AttentionHeadRows queries, AttentionHeadRows keys, AttentionHeadRows values,
                          std::size_t headSize, AttentionHeadRows output);

} // namespace goeswith
