#include "core/models/neural/embedding_table.h"

#include <torch/csrc/autograd/custom_function.h>

#include <unordered_map>

namespace goeswith {
namespace {

using torch::autograd::AutogradContext;
using torch::autograd::variable_list;

/// Lets an autograd context own a sparse matrix.
struct SavedBags : torch::CustomClassHolder {
    explicit SavedBags(SparseMatrix bags) : matrix(std::move(bags)) {}

    SparseMatrix matrix;
};

/// Computes at::embedding_bag in sum mode with per-sample weights. Its gradient has one row per distinct index, where
/// that of LibTorch has one per entry and must be sorted and reduced. docs/speed.md has the time that this saves.
struct EmbeddingBagFunction : torch::autograd::Function<EmbeddingBagFunction> {
    static Tensor forward(AutogradContext* context, const Tensor& table, const c10::intrusive_ptr<SavedBags>& saved) {
        const SparseMatrix& bags = saved->matrix;
        Tensor output = at::zeros({static_cast<std::int64_t>(bags.getRowCount()), table.size(1)});
        const TensorRows tableRows(table);
        const TensorRows outputRows(output);
        for (std::size_t bag = 0; bag < bags.getRowCount(); ++bag) {
            for (const auto [row, weight] : bags[bag]) {
                addScaled(outputRows[bag], tableRows[row], weight);
            }
        }
        context->saved_data["bags"] = c10::IValue::make_capsule(saved);
        context->saved_data["rowCount"] = table.size(0);
        return output;
    }

    static variable_list backward(AutogradContext* context, variable_list gradients) {
        const SparseMatrix& bags = static_cast<const SavedBags&>(*context->saved_data["bags"].toCapsule()).matrix;
        std::unordered_map<int, int> valueIndices;
        std::vector<int> rows;
        for (const SparseEntry& entry : bags.getEntries()) {
            if (valueIndices.try_emplace(entry.column).second) {
                rows.push_back(entry.column);
            }
        }
        std::ranges::sort(rows);
        for (int index = 0; const int row : rows) {
            valueIndices[row] = index++;
        }
        const Tensor outputGradient = gradients[0].contiguous();
        const Tensor values = at::zeros({std::ssize(rows), outputGradient.size(1)});
        const TensorRows outputRows(outputGradient);
        const TensorRows valueRows(values);
        for (std::size_t bag = 0; bag < bags.getRowCount(); ++bag) {
            for (const auto [row, weight] : bags[bag]) {
                addScaled(valueRows[valueIndices[row]], outputRows[bag], weight);
            }
        }
        return {at::_sparse_coo_tensor_unsafe(makeIndexTensor(rows).unsqueeze(0), values,
                                              {context->saved_data["rowCount"].toInt(), values.size(1)},
                                              values.options().layout(at::kSparse), /*is_coalesced=*/true),
                Tensor()};
    }
};

} // namespace

EmbeddingTableImpl::EmbeddingTableImpl(int rowCount, int width, float initialRange)
    : weight(register_parameter("weight", torch::empty({rowCount, width}))), initialRange_(initialRange) {}

Tensor EmbeddingTableImpl::forward(std::span<const int> rows) const {
    SparseMatrix bags;
    for (const int row : rows) {
        if (row >= 0) {
            bags.addEntry(row);
        }
        bags.endRow();
    }
    return sumBags(std::move(bags));
}

Tensor EmbeddingTableImpl::sumBags(SparseMatrix bags) const {
    return EmbeddingBagFunction::apply(weight, c10::make_intrusive<SavedBags>(std::move(bags)));
}

} // namespace goeswith
