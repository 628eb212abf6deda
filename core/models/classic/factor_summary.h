#pragma once

#include "core/data/catalog.h"
#include "core/math/matrix.h"

namespace goeswith {

/// The items with the highest, or the lowest, coordinates on one latent factor.
struct FactorPole {
    /// Most extreme first.
    std::vector<ItemIndex> items;
    /// The traits that are significantly more frequent at this pole than in the catalog.
    std::vector<std::string> traits;
};

struct FactorSummary {
    FactorPole highPole;
    FactorPole lowPole;
};

/// Summarizes up to 32 principal axes of `itemVectors` (one row for each item of `catalog`), in order of descending
/// singular value. Principal axes are used because a factorization is unique only up to a rotation.
std::vector<FactorSummary> summarizeFactors(const Catalog& catalog, const Matrix& itemVectors);

} // namespace goeswith
