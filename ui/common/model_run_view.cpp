#include "ui/common/model_run_view.h"

#include "ui/common/empty_state.h"
#include "ui/common/job_progress_text.h"
#include "ui/common/widget_factory.h"

namespace goeswith {

bool showTrainingProgress(EmptyState& state, Session& session, const TrainingConfig& config, const QString& heading) {
    const JobQueue& queue = session.getJobQueue();
    const auto job = std::ranges::find(queue.getJobs(), std::optional(config), getTrainingConfig);
    if (job == queue.getJobs().end()) {
        return false;
    }
    const bool isRunning = job == queue.getJobs().begin();
    const QString progress = formatJobProgress(queue, !isRunning);
    state.showBusy(heading, isRunning ? progress : ModelRunView::tr("First: %1").arg(progress),
                   queue.getProgress().fraction);
    return true;
}

ModelRunView::ModelRunView(Session& session, std::vector<ModelDefinition::Family> families, QWidget* content)
    : session_(session), selection_(session, std::move(families)), content_(content),
      modelSelector_(makeComboBox(tr("Model"), "gateModel")), placeholder_(new EmptyState) {
    addWidget(content_);
    addWidget(placeholder_);
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, &ModelRunView::populateModels);
    connect(&session.getRunList(), &RunListController::runsChanged, this, &ModelRunView::refresh);
    connect(&session.getJobQueue(), &JobQueue::progressChanged, this, &ModelRunView::refresh);
    connect(&session.getJobQueue(), &JobQueue::queueChanged, this, &ModelRunView::refresh);
    connect(modelSelector_, &QComboBox::activated, this, [this](int index) {
        selection_.selectModel(index);
        refresh();
    });
}

void ModelRunView::populateModels() {
    selection_.reloadModels();
    shownRunId_.reset();
    modelSelector_->clear();
    for (const ModelDefinition* model : selection_.getModels()) {
        modelSelector_->addItem(toQString(model->name));
        modelSelector_->setItemData(modelSelector_->count() - 1, makeTooltip(toQString(model->summary)),
                                    Qt::ToolTipRole);
    }
    modelSelector_->setCurrentIndex(selection_.getSelectedIndex());
}

void ModelRunView::selectConfig(const TrainingConfig& config) {
    if (selection_.selectConfig(config)) {
        modelSelector_->setCurrentIndex(selection_.getSelectedIndex());
        refresh();
    }
}

void ModelRunView::showMessage(const QString& message) {
    if (getRun() != nullptr) {
        placeholder_->showPrompt({}, message);
        setCurrentWidget(message.isEmpty() ? content_ : placeholder_);
    }
}

void ModelRunView::updatePlaceholder() {
    const ModelDefinition& model = *selection_.getModels().at(selection_.getSelectedIndex());
    const QString name = toQString(model.name);
    if (!showTrainingProgress(*placeholder_, session_, selection_.getConfig(), tr("Training %1").arg(name))) {
        placeholder_->showPrompt(tr("Not trained yet"), tr("%1: %2.").arg(name, toQString(model.summary)),
                                 tr("Train it"), [this] { selection_.train(); });
    }
}

void ModelRunView::refresh() {
    const Run* run = getRun();
    if (run == nullptr && selection_.getSelectedIndex() >= 0) {
        updatePlaceholder();
    }
    if (const std::int64_t runId = run != nullptr ? run->id : -1; runId != shownRunId_) {
        shownRunId_ = runId;
        setCurrentWidget(run != nullptr ? content_ : placeholder_);
        Q_EMIT runChanged();
    }
}

} // namespace goeswith
