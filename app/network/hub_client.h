#pragma once

#include "core/util/path.h"
#include "core/util/progress.h"
#include "core/vision/backbone.h"

#include <stdexcept>

namespace goeswith {

/// The environment variable that names the user's directory of model weights. Worker processes inherit it.
inline constexpr auto weightsEnvironmentVariable = "GOESWITH_WEIGHTS";

/// The subdirectory of an unpacked workspace that holds the pack's weights.
inline constexpr auto packedWeightsDirectory = "weights";

/// Model weights are neither on disk nor downloadable. The message suggests the `colour` backbone.
class WeightsError : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Returns the bytes of `file`, verified against its SHA-256 checksum. Searches the user's weights directory, the
/// workspace and the Hugging Face cache, in that order, and otherwise downloads the file into that cache.
/// Throws WeightsError if the download fails or HF_HUB_OFFLINE forbids it.
std::string obtainHubFile(const HubFile& file, const Path& workspaceDirectory, const ProgressCallbacks& callbacks);

} // namespace goeswith
