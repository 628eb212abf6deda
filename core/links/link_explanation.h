#pragma once

#include "core/links/link_scorer.h"
#include "core/ranking/explanation.h"

namespace goeswith {

/// For each of `items`, its link probability for `seed` and the kinds of evidence that contribute most to it.
/// `purchases` must be built from the scorer's snapshot.
std::vector<Explanation> explainLinks(const LinkScorer& scorer, const PurchaseIndex& purchases, const Seed& seed,
                                      std::span<const ItemIndex> items);

} // namespace goeswith
