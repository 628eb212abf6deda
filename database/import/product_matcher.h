#pragma once

#include "database/import/import_context.h"
#include "database/import/product.h"

#include <deque>

namespace goeswith {

/// Detects products whose handle or SKU has changed, and renames their stored items to the new ids.
///
/// The matching criteria, in order, are: the platform id; two of id, title and image name; a SKU; the id; and the
/// title, if it is unique and either side has no image. If the file lacks most of the catalog, a product may be a copy
/// of an absent one, so a rename then requires the platform id, or both a SKU and the title.
void renameMatchedItems(ImportContext& import, const std::string& platform, const std::deque<Product>& products);

} // namespace goeswith
