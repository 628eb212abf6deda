#include "core/models/neural/parameters.h"

#include "core/models/neural/layers.h"
#include "core/util/random.h"

#include <cmath>
#include <ranges>

namespace goeswith {
namespace {

void appendParameters(const torch::nn::Module& module, const std::string& path,
                      std::vector<StoredParameter>& parameters) {
    using Kind = StoredParameter::Kind;
    const std::string prefix = path.empty() ? path : path + ".";
    if (const auto* table = module.as<EmbeddingTable>()) {
        parameters.push_back({.name = path,
                              .tensor = table->weight,
                              .kind = Kind::EmbeddingTable,
                              .initialRange = table->getInitialRange()});
        return;
    }
    const auto* linear = module.as<torch::nn::Linear>();
    for (const auto& entry : module.named_parameters(false)) {
        parameters.push_back({.name = prefix + entry.key(), .tensor = entry.value()});
        if (linear != nullptr) {
            parameters.back().kind = entry.key() == "weight" ? Kind::LinearWeight : Kind::LinearBias;
            parameters.back().initialRange = 1 / std::sqrt(static_cast<float>(linear->options.in_features()));
        }
    }
    for (const auto& child : module.named_children()) {
        appendParameters(*child.value(), prefix + child.key(), parameters);
    }
}

} // namespace

Tensor StoredParameter::getStoredView(const Tensor& values) const {
    if (kind == Kind::LinearWeight) {
        return values.detach().t();
    }
    return kind == Kind::LinearBias ? values.detach().unsqueeze(0) : values.detach();
}

std::vector<StoredParameter> listParameters(const torch::nn::Module& module) {
    std::vector<StoredParameter> parameters;
    appendParameters(module, "", parameters);
    return parameters;
}

void initializeParameters(const torch::nn::Module& module, std::uint64_t randomSeed) {
    Random random(randomSeed);
    for (const StoredParameter& parameter : listParameters(module)) {
        if (parameter.kind == StoredParameter::Kind::Other) {
            continue;
        }
        const Tensor view = parameter.getStoredView(parameter.tensor);
        const float range = parameter.initialRange;
        if (range == 0) {
            view.zero_();
            continue;
        }
        const Tensor values = at::empty(view.sizes());
        std::generate_n(values.data_ptr<float>(), values.numel(),
                        [&] { return random.nextFloatInRange(-range, range); });
        view.copy_(values);
    }
}

void saveParameters(const torch::nn::Module& module, const std::string& prefix, SafetensorsFile& file) {
    for (const StoredParameter& parameter : listParameters(module)) {
        writeTensor(parameter.getStoredView(parameter.tensor), prefix + parameter.name, file);
    }
}

void loadParameters(const torch::nn::Module& module, const std::string& prefix, const SafetensorsFile& file) {
    for (const StoredParameter& parameter : listParameters(module)) {
        readTensor(file, prefix + parameter.name, parameter.getStoredView(parameter.tensor));
    }
}

void updateAverage(const torch::nn::Module& average, const torch::nn::Module& source, float weight) {
    const torch::NoGradGuard noGrad;
    for (const auto& [averageValues, sourceValues] : std::views::zip(average.parameters(), source.parameters())) {
        averageValues.lerp_(sourceValues, weight);
    }
}

} // namespace goeswith
