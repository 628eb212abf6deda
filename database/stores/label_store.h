#pragma once

#include "database/stores/workspace.h"

#include <map>

// Writes the tables `pairs` and `set_members`. `loadSnapshot` reads them.

namespace goeswith {

/// Stores complementary pairs by item key.
class PairWriter {
public:
    explicit PairWriter(Workspace& workspace);

    /// Inserts the pair, or replaces its weight.
    void replace(std::int64_t seedKey, std::int64_t complementKey, double weight);
    /// Inserts the pair with weight 1, unless it exists or its keys are equal.
    void insertIfAbsent(std::int64_t seedKey, std::int64_t complementKey);

private:
    Statement replace_;
    Statement insertOrIgnore_;
};

/// Replaces the members of each set in `itemKeysBySetId`.
void storeSets(Workspace& workspace, const std::map<std::string_view, std::set<std::int64_t>>& itemKeysBySetId);

} // namespace goeswith
