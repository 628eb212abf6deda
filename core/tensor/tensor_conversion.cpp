#include "core/tensor/tensor_conversion.h"

#include "core/util/error.h"

#include <format>

namespace goeswith {

Tensor borrowTensor(const SafetensorsFile& file, const std::string& name) {
    return at::from_blob(const_cast<float*>(file.getTensorValues(name).data()), file.getShape(name), at::kFloat);
}

Tensor borrowTensor(const Matrix& matrix) {
    return at::from_blob(
        const_cast<float*>(matrix.data()),
        {static_cast<std::int64_t>(matrix.getRowCount()), static_cast<std::int64_t>(matrix.getColumnCount())},
        at::kFloat);
}

Matrix copyToMatrix(const Tensor& tensor) {
    Matrix matrix(tensor.size(0), tensor.size(1));
    borrowTensor(matrix).copy_(tensor.detach());
    return matrix;
}

std::vector<float> copyToVector(const Tensor& tensor) {
    const Tensor values = tensor.to(at::kCPU, at::kFloat).contiguous();
    return {values.const_data_ptr<float>(), values.const_data_ptr<float>() + values.numel()};
}

Tensor copyRowsToTensor(MatrixView matrix, std::span<const int> rows) {
    Tensor tensor = at::empty({std::ssize(rows), static_cast<std::int64_t>(matrix.getColumnCount())});
    auto* output = tensor.data_ptr<float>();
    for (const int row : rows) {
        output = std::ranges::copy(matrix.getRow(row), output).out;
    }
    return tensor;
}

Tensor makeIndexTensor(std::span<const int> indices, at::Device device) {
    const Tensor tensor = at::empty({std::ssize(indices)}, at::kLong);
    std::ranges::copy(indices, tensor.data_ptr<std::int64_t>());
    return tensor.to(device);
}

void writeTensor(const Tensor& tensor, const std::string& name, SafetensorsFile& file) {
    const Tensor values = tensor.detach().to(at::kCPU, at::kFloat).contiguous();
    file.setTensor(name, values.sizes().vec(),
                   std::span(values.const_data_ptr<float>(), static_cast<std::size_t>(values.numel())));
}

void readTensor(const SafetensorsFile& file, const std::string& name, const Tensor& target) {
    const Tensor stored = borrowTensor(file, name);
    if (stored.sizes() != target.sizes()) {
        throw InputError(std::format("The model file's tensor {} has shape {}; expected {}.", name,
                                     stored.sizes().vec(), target.sizes().vec()));
    }
    target.detach().copy_(stored);
}

} // namespace goeswith
