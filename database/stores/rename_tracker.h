#pragma once

#include "database/stores/workspace.h"

namespace goeswith {

/// Observes an import through temporary triggers. It stores replaced titles as aliases, and detects renamed categories.
class RenameTracker {
public:
    explicit RenameTracker(Workspace& workspace);

    /// Transfers the rules and merges of a category to a new category if most of its items have moved there.
    void applyCategoryRenames();

private:
    Workspace& workspace_;
    std::int64_t lastOldKey_;
};

} // namespace goeswith
