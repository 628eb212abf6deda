#include "ui/experiments/experiments_controller.h"

#include "app/services/experiments/bandit_experiments.h"

namespace goeswith {

ExperimentsController::ExperimentsController(Session& session)
    : ViewController(session), replayRunner_(session.getErrors().getHandler()) {
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, &ExperimentsController::reset);
    connect(&session.getJobQueue(), &JobQueue::succeeded, this, [this](const Job&, const JobResult& result) {
        if (const auto* survey = std::get_if<SurveyJobResult>(&result)) {
            surveyTables_ = survey->tables;
            Q_EMIT surveyChanged();
        }
    });
}

void ExperimentsController::startReplay() {
    replayRunner_.start([context = getContext()] { return makeReplayTable(context->getData(), {}); },
                        [this](const ReportTable& table) {
                            replayTable_ = table;
                            Q_EMIT replayChanged();
                        });
}

void ExperimentsController::startSurvey() {
    getSession().getJobQueue().enqueue(makeSurveyJob());
}

void ExperimentsController::reset() {
    replayRunner_.cancel();
    replayTable_.reset();
    surveyTables_.clear();
    Q_EMIT replayChanged();
    Q_EMIT surveyChanged();
}

} // namespace goeswith
