#pragma once

#include "core/tensor/tensor_conversion.h"

#include <torch/nn/module.h>

namespace goeswith {

/// A parameter of a module, with its name and layout in a model file.
struct StoredParameter {
    enum class Kind {
        /// Stored as [inputs, outputs], the transpose of LibTorch's layout.
        LinearWeight,
        /// Stored as [1, outputs].
        LinearBias,
        /// Stored under the name of its module.
        EmbeddingTable,
        Other
    };

    std::string name;
    Tensor tensor;
    Kind kind = Kind::Other;
    /// The bound of the uniform initialization. Unused for `Kind::Other`.
    float initialRange = 0;

    /// Returns a view in the file's layout of `values`, which has the shape of `tensor`.
    Tensor getStoredView(const Tensor& values) const;
};

/// Returns the parameters of `module` and its descendants, in the order of registration.
std::vector<StoredParameter> listParameters(const torch::nn::Module& module);

/// Initializes linear layers and embedding tables from `randomSeed`; LibTorch's own generator is shared by the
/// process, so it would not repeat. Other parameters keep the values that their module gave them.
void initializeParameters(const torch::nn::Module& module, std::uint64_t randomSeed);

/// Stores each parameter under `prefix` followed by its name.
void saveParameters(const torch::nn::Module& module, const std::string& prefix, SafetensorsFile& file);
/// Throws InputError if a tensor is missing or has another shape.
void loadParameters(const torch::nn::Module& module, const std::string& prefix, const SafetensorsFile& file);

/// average += weight × (source − average), for two modules of the same architecture.
void updateAverage(const torch::nn::Module& average, const torch::nn::Module& source, float weight);

} // namespace goeswith
