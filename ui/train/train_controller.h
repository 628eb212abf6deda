#pragma once

#include "ui/common/view_controller.h"

#include <QTimer>

namespace goeswith {

/// The values of the Train page's form.
struct TrainingForm {
    std::string modelName;
    /// Overrides of the model's settings, as typed.
    Json settings = Json::object();
    std::int64_t randomSeed = 1;
    bool refit = false;
    /// If empty, the run is named after its settings.
    std::string runName = {};
};

/// Queues training jobs, and selects the run or the running job whose curves the Train page shows.
class TrainController : public ViewController {
    Q_OBJECT

public:
    explicit TrainController(Session& session);

    std::optional<std::int64_t> getSelectedRunId() const { return selectedRunId_; }
    /// The selected run. Without a selection: null while a job runs, and otherwise the newest run, if any.
    const Run* getShownRun() const;
    /// The curves of `getShownRun`, or else of the running job. If they cannot be read, the error is reported.
    std::vector<CurvePoint> loadShownCurves() const;

    void selectRun(std::optional<std::int64_t> runId);
    /// Queues the form's config ahead of other jobs. If the form has no run name and the config has a current run,
    /// that run is selected instead. Reports the error and returns false if a setting is invalid.
    bool train(const TrainingForm& form);
    /// Opens `getShownRun` in Explore, or in Customers if it recommends for customers.
    void exploreShownRun();
    void cancelJob(std::size_t index);

Q_SIGNALS:
    /// The shown run or the running job's progress has changed. Progress is reported at most every 120 ms.
    void shownRunChanged();
    void selectionChanged();

private:
    const Run* findSelectedRun() const;

    std::optional<std::int64_t> selectedRunId_;
    QTimer progressTimer_;
};

} // namespace goeswith
