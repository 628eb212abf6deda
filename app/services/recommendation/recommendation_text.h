#pragma once

#include "app/services/recommendation/explore.h"

namespace goeswith {

/// Returns one sentence, or an empty string for nullopt.
std::string describeEmptyList(std::optional<EmptyListReason> reason);

/// Returns one or two sentences about the item, such as "It is sold out."
std::string describeItemRank(const ItemRankExplanation& explanation);

} // namespace goeswith
