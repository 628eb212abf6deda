#pragma once

#include "core/links/seed_evidence.h"

namespace goeswith {

using ItemPredicate = std::function<bool(ItemIndex)>;

/// Returns the union of each source's top items that satisfy `isAllowed`, sorted. Service products are never
/// candidates, and an item of the seed's category is one only if the two are bought together significantly often.
std::vector<ItemIndex> generateCandidates(const SeedEvidence& evidence, const ItemPredicate& isAllowed);

} // namespace goeswith
