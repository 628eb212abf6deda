#pragma once

#include "core/math/sparse_matrix.h"
#include "core/tensor/tensor_conversion.h"

#include <torch/nn/module.h>
#include <torch/nn/pimpl.h>

namespace goeswith {

/// An embedding table with sparse gradients. The optimizer updates only the rows that a step has read, so a step
/// costs the same in a catalog of any size.
class EmbeddingTableImpl : public torch::nn::Module {
public:
    /// `initializeParameters` draws the values uniformly from [-initialRange, initialRange].
    EmbeddingTableImpl(int rowCount, int width, float initialRange);

    /// Returns [rows.size(), width], with zeros for a negative row.
    Tensor forward(std::span<const int> rows) const;
    /// Returns `bags` × table: for each row of `bags`, a weighted sum of the table's rows.
    Tensor sumBags(SparseMatrix bags) const;

    float getInitialRange() const { return initialRange_; }

    /// [rowCount, width]
    Tensor weight;

private:
    float initialRange_;
};
TORCH_MODULE(EmbeddingTable);

} // namespace goeswith
