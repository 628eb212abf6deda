#pragma once

#include "core/training/model_definition.h"

namespace goeswith {

// Baselines.
ModelDefinition definePopularityModel();
ModelDefinition defineBestsellersModel();

// Item-to-item models.
ModelDefinition defineRulesModel();
ModelDefinition defineItemKnnModel();
ModelDefinition defineContentKnnModel();
ModelDefinition defineFactorKnnModel();
ModelDefinition defineKMeansModel();
ModelDefinition defineHierarchicalModel();

// Customer-to-item models.
ModelDefinition defineContentModel();
ModelDefinition defineUserKnnModel();
ModelDefinition defineAlsWrModel();
ModelDefinition defineAlsImplicitModel();
ModelDefinition defineHybridModel();
ModelDefinition defineAlsSideModel();
ModelDefinition defineMultiTaskModel();
ModelDefinition defineTransferModel();

} // namespace goeswith
