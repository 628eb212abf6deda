#pragma once

#include "core/ranking/explanation.h"
#include "core/ranking/ranker.h"

#include <string>

// The English text for the explanations that core/ranking and core/rules return as data.

namespace goeswith {

/// Formats `fraction`, in [0, 1], as in "24%", "1.5%" or "<0.1%".
std::string formatPercentage(double fraction);

/// One sentence for each piece of evidence. For a published link, each sentence is on its own line.
std::string describeExplanation(const Explanation& explanation);

/// One sentence, or an empty string for `ExclusionReason::None`.
std::string describeExclusion(const Exclusion& exclusion);

std::string describeRank(const RankExplanation& explanation);

} // namespace goeswith
