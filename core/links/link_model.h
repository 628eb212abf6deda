#pragma once

#include "core/links/boosted_trees.h"
#include "core/links/link_features.h"

namespace goeswith {

/// The trained part of the link score. A default-constructed instance is the fixed-weight model.
struct LinkModel {
    /// Returns the default if `file` has no link model, or one with another `linkFeatureVersion`. Throws InputError if
    /// the stored model is invalid.
    static LinkModel load(const SafetensorsFile& file);
    void save(SafetensorsFile& file) const;

    /// For each row of `computeLinkFeatures`, the probability that an order with the seed also contains the candidate.
    std::vector<float> predict(const Matrix& features) const;

    /// Corrections to the `PriorLogit` column.
    BoostedTrees trees;
    /// The attribute names of the `ContentIndex` that the trees were fitted with.
    std::optional<std::vector<std::string>> attributeNames;
};

} // namespace goeswith
