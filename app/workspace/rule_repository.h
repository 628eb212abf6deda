#pragma once

#include "app/workspace/workspace_data.h"
#include "core/rules/rule_set.h"

namespace goeswith {

/// Caches a workspace's rules and filters. Unlike `WorkspaceData`, they change with the user's edits; each change
/// publishes a new immutable `RuleSet`, so readers keep a consistent one. Thread-safe.
class RuleRepository {
public:
    explicit RuleRepository(std::shared_ptr<const WorkspaceData> data) : data_(std::move(data)) {}

    const WorkspaceData& getData() const { return *data_; }
    /// Loads the rules on first use.
    std::shared_ptr<const RuleSet> getRules() const;
    /// Updates the cache after `edit` has been stored in the database.
    void updateRules(const WorkspaceEdit& edit);
    /// Rereads the database, which other processes may have written. Returns whether any rule or filter changed.
    bool reloadRules();

private:
    std::shared_ptr<const RuleSet> readRules() const;

    std::shared_ptr<const WorkspaceData> data_;
    mutable std::mutex mutex_;
    mutable std::shared_ptr<const RuleSet> rules_;
};

} // namespace goeswith
