#pragma once

#include "core/serialization/safetensors_file.h"

#include <torch/types.h>

namespace goeswith {

using at::Tensor;

/// Indexes the rows of a contiguous float32 CPU matrix without dispatching to LibTorch. The tensor must outlive it.
class TensorRows {
public:
    explicit TensorRows(const Tensor& matrix) : data_(matrix.data_ptr<float>()), width_(matrix.size(1)) {}

    std::span<float> operator[](std::size_t row) const { return {data_ + row * width_, width_}; }

private:
    float* data_;
    std::size_t width_;
};

/// Returns a CPU tensor over the values of tensor `name`. It is valid while `file` holds that tensor.
Tensor borrowTensor(const SafetensorsFile& file, const std::string& name);
/// Returns a [rows, columns] CPU tensor over the values of `matrix`, which must outlive it.
Tensor borrowTensor(const Matrix& matrix);

/// Copies a [rows, columns] tensor from any device.
Matrix copyToMatrix(const Tensor& tensor);
/// Copies all values in row-major order.
std::vector<float> copyToVector(const Tensor& tensor);
/// Copies the rows `rows` of `matrix` into a [rows.size(), columns] CPU tensor.
Tensor copyRowsToTensor(MatrixView matrix, std::span<const int> rows);
/// Copies `indices` into a one-dimensional int64 tensor.
Tensor makeIndexTensor(std::span<const int> indices, at::Device device = at::kCPU);

/// Stores a copy of `tensor` as float32 under `name`.
void writeTensor(const Tensor& tensor, const std::string& name, SafetensorsFile& file);
/// Copies tensor `name` into `target`. Throws InputError if it is missing or has another shape.
void readTensor(const SafetensorsFile& file, const std::string& name, const Tensor& target);

} // namespace goeswith
