#include "ui/compare/run_selection_controller.h"

#include "app/services/experiments/report_writer.h"
#include "app/services/training/runs.h"

namespace goeswith {

RunSelectionController::RunSelectionController(Session& session)
    : ViewController(session), exportRunner_(session.getErrors().getHandler()) {
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, [this] { checkedRunIds_.clear(); });
    connect(&session.getRunList(), &RunListController::runsChanged, this, &RunSelectionController::checkedRunsChanged);
}

const Run* RunSelectionController::findRunById(std::int64_t runId) const {
    const auto run = std::ranges::find(getRuns(), runId, &Run::id);
    return run == getRuns().end() ? nullptr : &*run;
}

std::optional<ScoringProblem> RunSelectionController::findComparisonProblem(const Run& run) const {
    return findScoringProblem(getContext()->getData(), run, comparisonRequirements);
}

std::vector<Run> RunSelectionController::getCheckedRuns() const {
    std::vector<Run> runs;
    for (const std::int64_t runId : checkedRunIds_) {
        if (const Run* run = findRunById(runId)) {
            runs.push_back(*run);
        }
    }
    return runs;
}

void RunSelectionController::setChecked(std::int64_t runId, bool isChecked) {
    std::erase(checkedRunIds_, runId);
    if (isChecked) {
        checkedRunIds_.push_back(runId);
    }
    Q_EMIT checkedRunsChanged();
}

void RunSelectionController::updateDetails(Run run, const std::string& name, const std::string& note) {
    run.name = name;
    run.note = note;
    // A queued write may outlive this controller, so it must not capture `this`.
    RunListController& runList = getSession().getRunList();
    const bool isAccepted = getSession().getEdits().writeWorkspace([&runList, context = getContext(), run] {
        updateRunDetails(context->getData(), run);
        runList.reloadRuns();
    });
    if (!isAccepted) {
        runList.reloadRuns();
    }
}

void RunSelectionController::rerun(const Run& run) {
    TrainingConfig config = run.config;
    while (findRun(getContext()->getData(), getRuns(), config) != nullptr) {
        ++config.randomSeed;
    }
    getSession().getRunList().train(config);
}

void RunSelectionController::removeRun(const std::shared_ptr<const WorkspaceContext>& context, const Run& run) {
    getSession().getEdits().writeWorkspace([&runList = getSession().getRunList(), context, run] {
        deleteRun(context->getData(), run);
        runList.reloadRuns();
    });
}

void RunSelectionController::exportRunVectors(const std::shared_ptr<const WorkspaceContext>& context, const Run& run,
                                              const Path& file) {
    const auto write = [context, run, file] {
        exportVectors(*context->getModelCache().loadModel(run), file, std::filesystem::exists(file));
        return true;
    };
    exportRunner_.start(write, [](bool) {});
}

} // namespace goeswith
