#pragma once

#include "database/stores/workspace.h"

#include <unordered_map>

namespace goeswith {

/// Maps item ids to keys. A merged item maps to the key of the product that it was merged into. Ids are queried one at
/// a time until that has cost as much as loading all of them.
class ItemKeyCache {
public:
    explicit ItemKeyCache(Workspace& workspace);

    std::optional<std::int64_t> find(std::string_view id);
    /// Registers an item that was just written or merged.
    void set(const std::string& id, std::int64_t key) { keyById_[id] = key; }
    /// Call this after renaming items.
    void clear();

private:
    Connection& connection_;
    Statement selectById_;
    /// The number of single queries left before all keys are loaded.
    std::int64_t remainingLookupCount_;
    std::unordered_map<std::string, std::int64_t> keyById_;
};

} // namespace goeswith
