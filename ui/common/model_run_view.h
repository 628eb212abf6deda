#pragma once

#include "ui/common/model_selection.h"

#include <QStackedWidget>

class QComboBox;

namespace goeswith {

class EmptyState;

/// If a job for `config` is queued or running, shows the queue's progress in `state` and returns true.
bool showTrainingProgress(EmptyState& state, Session& session, const TrainingConfig& config, const QString& heading);

/// Shows a content widget if the selected model has a run, and otherwise a button to train one, or its progress.
class ModelRunView : public QStackedWidget {
    Q_OBJECT

public:
    /// The selector lists the models of `families` that the data supports.
    ModelRunView(Session& session, std::vector<ModelDefinition::Family> families, QWidget* content);

    /// The caller adds this combo box to a layout.
    QComboBox* getModelSelector() const { return modelSelector_; }
    /// Returns null if the selected model has no run.
    const Run* getRun() const { return selection_.getRun(); }
    /// Ignored if the model of `config` is not listed.
    void selectConfig(const TrainingConfig& config);
    /// Shows `message` instead of the content until the run changes. An empty message restores the content.
    void showMessage(const QString& message);

Q_SIGNALS:
    void runChanged();

private:
    void populateModels();
    void updatePlaceholder();
    void refresh();

    Session& session_;
    ModelSelection selection_;
    QWidget* content_;
    QComboBox* modelSelector_;
    EmptyState* placeholder_;
    /// The id of the run that `runChanged` last announced: -1 for no run, and empty before the first signal for a
    /// workspace.
    std::optional<std::int64_t> shownRunId_;
};

} // namespace goeswith
