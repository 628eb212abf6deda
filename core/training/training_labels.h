#pragma once

#include "core/data/dataset.h"
#include "core/training/parameter_schema.h"

namespace goeswith {

/// Base of the options of every model that trains on labeled pairs. `selectTrainingPairs` applies it.
struct LabelOptions {
    float labelShare = 1;
};

ParameterSchema<LabelOptions> makeLabelSchema();

/// Returns the labels that `config` trains on: those within its training splits, plus the approved and minus the
/// rejected pairs, subsampled to its label share. A smaller share selects a subset of a larger one.
ItemPairs selectTrainingPairs(const CatalogSnapshot& snapshot, const TrainingConfig& config);

/// Whether any training pair joins two categories, which a neural model requires.
bool hasComplementLabels(const CatalogSnapshot& snapshot, const TrainingConfig& config);

} // namespace goeswith
