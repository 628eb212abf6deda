#pragma once

#include "core/data/catalog.h"

namespace goeswith {

/// For each item, whether its title or category names a service or charge that shops list as a product: shipping
/// protection, gift wrapping, postage, a fee, a tip or a donation.
std::vector<bool> findServiceProducts(const Catalog& catalog);

} // namespace goeswith
