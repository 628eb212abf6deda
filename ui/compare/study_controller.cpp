#include "ui/compare/study_controller.h"

namespace goeswith {

StudyController::StudyController(Session& session) : ViewController(session) {
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, [this] { setResult({}, {}); });
    connect(&session.getJobQueue(), &JobQueue::succeeded, this, [this](const Job&, const JobResult& result) {
        if (const auto* study = std::get_if<StudyJobResult>(&result)) {
            setResult(study->tables, study->directory);
        } else if (const auto* tuning = std::get_if<TuneJobResult>(&result)) {
            setResult({tuning->trials}, {});
        }
    });
}

void StudyController::startStudy(int randomSeedCount) {
    getSession().getJobQueue().enqueue(makeStudyJob({.randomSeedCount = randomSeedCount}));
}

void StudyController::startTuning(const std::string& modelName, double budgetSeconds) {
    getSession().getJobQueue().enqueue(makeTuneJob(modelName, budgetSeconds));
}

void StudyController::setResult(std::vector<ReportTable> tables, std::string reportDirectory) {
    tables_ = std::move(tables);
    reportDirectory_ = std::move(reportDirectory);
    Q_EMIT resultChanged();
}

} // namespace goeswith
