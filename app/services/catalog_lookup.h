#pragma once

#include "core/data/catalog.h"

namespace goeswith {

/// Throws InputError if `catalog` has no item with this id.
ItemIndex getItemIndex(const Catalog& catalog, std::string_view id);

/// Throws InputError if `catalog` has no category with this name.
CategoryIndex getCategoryIndex(const Catalog& catalog, std::string_view name);

} // namespace goeswith
