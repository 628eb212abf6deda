#pragma once

#include "core/training/run.h"

namespace goeswith {

// A model file's metadata records which items and features its training read, so that later changes to the workspace
// can be detected.

/// Writes the provenance of a model that was trained on `dataset` into the metadata of `modelFile`.
void recordProvenance(const Dataset& dataset, const TrainingConfig& config, SafetensorsFile& modelFile);

/// Throws InputError if `run` was trained on images and `dataset` has none, or on different imported features.
void validateFeatureProvenance(const Run& run, const SafetensorsFile& modelFile, const Dataset& dataset);

/// Returns the id of an item that was used for training or validation and is a test item of `catalog`.
std::optional<std::string> findLeakedTestItem(const SafetensorsFile& modelFile, const Catalog& catalog);

} // namespace goeswith
