#pragma once

#include "ui/experiments/experiments_controller.h"

#include <QWidget>

namespace goeswith {

/// Has three tabs: the bandit simulation, the replay of logged impressions, and the survey of all models.
class ExperimentsPage : public QWidget {
    Q_OBJECT

public:
    explicit ExperimentsPage(Session& session);

private:
    QWidget* makeReplayTab();
    QWidget* makeSurveyTab();

    ExperimentsController controller_;
};

} // namespace goeswith
