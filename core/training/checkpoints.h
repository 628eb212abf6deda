#pragma once

#include "core/serialization/safetensors_file.h"

#include <functional>
#include <optional>

namespace goeswith {

/// Storage for the state of a long training, so that it resumes after a crash or a cancellation.
/// The default instance stores nothing.
struct Checkpoints {
    std::function<std::optional<SafetensorsFile>(const std::string& name)> load = [](const std::string&) {
        return std::nullopt;
    };
    /// Whether enough time has passed since the last checkpoint to call `save`.
    std::function<bool()> isDue = [] { return false; };
    std::function<void(const std::string& name, const SafetensorsFile&)> save;
    /// Returns the result of `create`, cached under `name` for all trainings on the same data and image features.
    std::function<SafetensorsFile(const std::string& name, const std::function<SafetensorsFile()>& create)>
        loadOrCreateShared =
            [](const std::string&, const std::function<SafetensorsFile()>& create) { return create(); };
};

} // namespace goeswith
