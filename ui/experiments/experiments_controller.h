#pragma once

#include "ui/common/view_controller.h"

namespace goeswith {

/// Replays the logged impressions and queues the model survey. It keeps their tables until the workspace changes.
class ExperimentsController : public ViewController {
    Q_OBJECT

public:
    explicit ExperimentsController(Session& session);

    const std::optional<ReportTable>& getReplayTable() const { return replayTable_; }
    const std::vector<ReportTable>& getSurveyTables() const { return surveyTables_; }

    void startReplay();
    void startSurvey();

Q_SIGNALS:
    void replayChanged();
    void surveyChanged();

private:
    void reset();

    std::optional<ReportTable> replayTable_;
    std::vector<ReportTable> surveyTables_;
    TaskRunner replayRunner_;
};

} // namespace goeswith
