#pragma once

#include "core/training/model_definition.h"

#include <string>

namespace goeswith {

/// Why a model cannot be trained, as a sentence: "It needs ratings."
std::string describeMissingData(MissingData missingData);

/// "title: velvet", or "title: velvet (for age: 20 to 29)" if a customer trait accounts for the weight.
std::string formatTraitContribution(const TraitContribution& contribution);

} // namespace goeswith
