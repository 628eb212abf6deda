#pragma once

#include "core/util/path.h"

#include <string_view>

namespace goeswith {

/// Writes the synthetic sample into `directory`: items.csv, orders.csv, impressions.csv and photos/. The output is
/// deterministic.
void writeSampleFiles(const Path& directory);

/// The latent attributes of a sample item, which its tables omit. Most items of an order share both.
struct PlantedTruth {
    int style = 0;
    /// The price tier.
    int tier = 0;
};

/// `itemId` is the id of a sample item, such as "S0042".
PlantedTruth getPlantedTruth(std::string_view itemId);

} // namespace goeswith
