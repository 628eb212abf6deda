#pragma once

#include "core/features/feature_pipeline.h"

namespace goeswith {

/// One unit-length row for each of `contents`, whose inner products measure content similarity. A row concatenates the
/// dense image and text features of `pipeline` with lower-weighted encodings of the category and the price.
Matrix computeContentVectors(const FeaturePipeline& pipeline, std::span<const ItemContent> contents);

} // namespace goeswith
