#pragma once

#include "app/workspace/feature_provider.h"

namespace goeswith {

inline constexpr auto packExtension = ".goeswith";

struct PackOptions {
    /// Whether to include customer ids, and the runs that were trained on customers.
    bool includesCustomers = false;
    /// Whether to include cost prices and e-mail addresses.
    bool includesConfidential = false;
    /// See `validateOutputPath`.
    bool force = false;

    bool operator==(const PackOptions&) const = default;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PackOptions, includesCustomers, includesConfidential, force)

/// Writes the workspace as one ZIP file that works offline on another machine. It contains the database, the runs,
/// downscaled images with the features of the originals, and the backbone weights for external images.
void packWorkspace(const FeatureProvider& featureProvider, const Path& file, const PackOptions& options,
                   const ProgressCallbacks& callbacks);

/// Extracts a pack atomically into `directory`, which must be empty or not exist.
void unpackWorkspace(const Path& file, const Path& directory);

} // namespace goeswith
