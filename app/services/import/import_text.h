#pragma once

#include "app/services/import/item_problems.h"
#include "core/data/import_report.h"

namespace goeswith {

/// Returns one sentence with the counts of `report`.
std::string describeImport(const ImportReport& report);

/// Returns a phrase such as "No price" or "The photo file is missing: a.jpg".
std::string describeItemProblem(const Catalog& catalog, const ItemProblem& problem);

} // namespace goeswith
