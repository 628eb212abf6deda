#pragma once

#include "app/services/training/scoring_eligibility.h"
#include "ui/common/view_controller.h"

namespace goeswith {

/// Holds the runs that are checked for comparison, and renames, repeats, exports and deletes runs.
class RunSelectionController : public ViewController {
    Q_OBJECT

public:
    explicit RunSelectionController(Session& session);

    /// Returns null if there is no such run.
    const Run* findRunById(std::int64_t runId) const;
    /// Returns why `run` cannot be compared, or nothing if it can.
    std::optional<ScoringProblem> findComparisonProblem(const Run& run) const;
    bool isChecked(std::int64_t runId) const { return std::ranges::contains(checkedRunIds_, runId); }
    /// In the order in which they were checked.
    std::vector<Run> getCheckedRuns() const;

    void setChecked(std::int64_t runId, bool isChecked);
    /// Stores `name` and `note`. If that fails, the runs are reloaded, so that views show the stored values.
    void updateDetails(Run run, const std::string& name, const std::string& note);
    /// Queues the config of `run`, with the next random seed that has no run on the current data.
    void rerun(const Run& run);
    /// `context` is the workspace that `run` belongs to.
    void removeRun(const std::shared_ptr<const WorkspaceContext>& context, const Run& run);
    /// Writes the item vectors of `run` to `file` in the background, replacing an existing file.
    /// `context` is as for `removeRun`.
    void exportRunVectors(const std::shared_ptr<const WorkspaceContext>& context, const Run& run, const Path& file);

Q_SIGNALS:
    /// `getCheckedRuns` may have changed.
    void checkedRunsChanged();

private:
    std::vector<std::int64_t> checkedRunIds_;
    TaskRunner exportRunner_;
};

} // namespace goeswith
