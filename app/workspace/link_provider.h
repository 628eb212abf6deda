#pragma once

#include "core/links/list_builder.h"
#include "core/training/run.h"
#include "core/util/path.h"

namespace goeswith {

/// Provides the link scorer, the score table and the list builder of one run on one snapshot. Each is computed on
/// first use, and the table is also cached in the workspace. Thread-safe.
class LinkProvider {
public:
    /// `recommender` is the run's loaded model, and must outlive this object.
    LinkProvider(Path workspaceDirectory, Run run, Dataset dataset, const Recommender& recommender);

    const LinkScorer& getScorer() const;
    std::shared_ptr<const LinkTable> getTable(const ProgressCallbacks& callbacks = {}) const;
    /// Reuses the previous builder if it is valid for `rules`. The result must not outlive this object.
    std::shared_ptr<const ListBuilder> getListBuilder(const std::shared_ptr<const RuleSet>& rules,
                                                      const ProgressCallbacks& callbacks = {}) const;

private:
    Path workspaceDirectory_;
    Run run_;
    Dataset dataset_;
    const Recommender& recommender_;

    mutable std::mutex scorerMutex_;
    mutable std::unique_ptr<const LinkScorer> scorer_;
    mutable std::mutex tableMutex_;
    mutable std::shared_ptr<const LinkTable> table_;
    mutable std::mutex builderMutex_;
    mutable std::shared_ptr<const ListBuilder> builder_;
};

} // namespace goeswith
