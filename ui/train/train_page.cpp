#include "ui/train/train_page.h"

#include "app/reporting/advice_text.h"
#include "app/reporting/model_text.h"
#include "app/services/training/training_configs.h"
#include "core/models/registry/model_registry.h"
#include "ui/common/app_settings.h"
#include "ui/common/curve_plot.h"
#include "ui/common/job_progress_text.h"
#include "ui/common/settings_form.h"
#include "ui/common/widget_factory.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QFormLayout>
#include <QListWidget>
#include <QScrollArea>
#include <QSpinBox>

#include <ranges>
#include <set>

namespace goeswith {
namespace {

QListWidget* makeListWidget(const char* objectName) {
    auto* list = new QListWidget;
    setWidgetNames(*list, objectName);
    list->setSpacing(2);
    list->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    return list;
}

QString describeTraining(const Run& run) {
    const QString duration = formatDuration(run.durationSeconds);
    QStringList sentences{run.epochCount > 0
                              ? TrainPage::tr("Trained in %1; kept epoch %2.").arg(duration).arg(run.epochCount)
                              : TrainPage::tr("Trained in %1.").arg(duration)};
    if (run.validationNdcg) {
        const QString sentence = run.config.usesReranker()
                                     ? TrainPage::tr("Validation NDCG@10 %1, with the look-alike blend.")
                                     : TrainPage::tr("Validation NDCG@10 %1.");
        sentences << sentence.arg(*run.validationNdcg, 0, 'f', 3);
    }
    sentences << toQString(run.note);
    return sentences.join(' ');
}

/// `series` is a stored `CurvePoint::series`: the name of a loss, or of a rating error.
QString formatCurveTitle(const std::string& series) {
    const QString name = capitalize(toQString(series));
    return series.ends_with("error") ? name : TrainPage::tr("%1 loss").arg(name);
}

} // namespace

TrainPage::TrainPage(Session& session)
    : controller_(session), modelSelector_(makeComboBox(tr("Model"), "preset")), modelSummaryLabel_(makeNoteLabel()),
      settingsForm_(new SettingsForm), runNameField_(makeLineEdit(tr("Named by its settings"), "runName")),
      randomSeedBox_(new QSpinBox), refitBox_(new QCheckBox), jobList_(makeListWidget("queue")),
      runList_(makeListWidget("finishedRuns")), headingLabel_(makeLabel({}, "title")), statusLabel_(makeNoteLabel()),
      exploreButton_(makeButton(
          tr("Explore this run"), "exploreRun", [this] { controller_.exploreShownRun(); }, "primary")),
      validationPlot_(new CurvePlot("validationPlot")) {
    QBoxLayout* layout = makeRow({makeControlPanel(), makeCurvePanel()});
    layout->setSpacing(24);
    setLayout(layout);

    connect(&session.getJobQueue(), &JobQueue::queueChanged, this, &TrainPage::showJobs);
    connect(&session.getRunList(), &RunListController::runsChanged, this, &TrainPage::showRuns);
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, &TrainPage::showModel);
    connect(&controller_, &TrainController::shownRunChanged, this, &TrainPage::showStatus);
    connect(&controller_, &TrainController::selectionChanged, this, &TrainPage::showSelection);
    connect(modelSelector_, &QComboBox::currentIndexChanged, this, &TrainPage::showModel);
    connect(jobList_, &QListWidget::itemClicked, this, [this] { controller_.selectRun(std::nullopt); });
    connect(runList_, &QListWidget::itemSelectionChanged, this, [this] {
        const QListWidgetItem* item = runList_->selectedItems().value(0);
        controller_.selectRun(item != nullptr ? std::optional<std::int64_t>(item->data(Qt::UserRole).toLongLong())
                                              : std::nullopt);
    });
}

QWidget* TrainPage::makeSettingsPanel() {
    randomSeedBox_->setRange(0, 1'000'000);
    randomSeedBox_->setValue(1);
    randomSeedBox_->setToolTip(makeTooltip(tr("The start of the random numbers. The same seed gives the same run.")));
    refitBox_->setToolTip(
        makeTooltip(tr("Learn from the held-out labels too. This is the run for a shop, and it is never scored.")));
    auto* form = new QFormLayout;
    form->setContentsMargins(0, 0, 8, 0);
    form->addRow(tr("Name"), runNameField_);
    form->addRow(tr("Seed"), randomSeedBox_);
    form->addRow(tr("Use all labels"), refitBox_);
    form->addRow(makeButton(tr("Weights from a folder…"), "weightsFolder", [this] {
        const QString directory = QFileDialog::getExistingDirectory(this, tr("The folder with the weights"));
        if (!directory.isEmpty()) {
            setWeightsDirectory(directory);
        }
    }));
    return makeScrollArea(wrapLayout(makeColumn({form, settingsForm_, 1})));
}

QWidget* TrainPage::makeControlPanel() {
    populateModelSelector(*modelSelector_);
    QWidget* settingsPanel = makeSettingsPanel();
    settingsPanel->hide();
    jobList_->setMaximumHeight(110);
    QPushButton* removeButton = makeButton(
        tr("Remove"), "removeJob", [this] { controller_.cancelJob(std::max(0, jobList_->currentRow())); }, "link");
    QWidget* listPanel = wrapLayout(makeColumn({makeRow({makeLabel(tr("QUEUE"), "section"), 1, removeButton}), jobList_,
                                                makeLabel(tr("FINISHED RUNS"), "section"), runList_}));
    QPushButton* expandButton = makeButton(tr("▸ Further settings"), "furtherSettings", [] {}, "link");
    connect(expandButton, &QPushButton::clicked, this, [=] {
        const bool showsSettings = settingsPanel->isHidden();
        listPanel->setVisible(!showsSettings);
        settingsPanel->setVisible(showsSettings);
        expandButton->setText(showsSettings ? tr("▾ Further settings") : tr("▸ Further settings"));
    });
    QPushButton* trainButton = makeButton(tr("Train"), "train", [this] { submitForm(); }, "primary");
    trainButton->setFixedHeight(38);
    QWidget* panel = wrapLayout(makeColumn({makeLabel(tr("Train"), "title"), modelSelector_, modelSummaryLabel_,
                                            trainButton, makeRow({expandButton, 1}), settingsPanel, listPanel}));
    panel->setFixedWidth(290);
    return panel;
}

QLayout* TrainPage::makeCurvePanel() {
    QWidget* lossPanel = wrapLayout(makeRow({}));
    for (CurvePlot*& plot : lossPlots_) {
        plot = new CurvePlot("lossPlot");
        lossPanel->layout()->addWidget(plot);
    }
    headingLabel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    statusLabel_->setObjectName("trainStatus");
    QBoxLayout* header = makeRow({headingLabel_, exploreButton_});
    header->setStretchFactor(headingLabel_, 1);
    QBoxLayout* layout = makeColumn({header, statusLabel_, lossPanel, validationPlot_});
    layout->setStretchFactor(lossPanel, 1);
    layout->setStretchFactor(validationPlot_, 1);
    return layout;
}

std::string TrainPage::getModelName() const {
    return modelSelector_->currentData().toString().toStdString();
}

void TrainPage::submitForm() {
    const TrainingForm form{.modelName = getModelName(),
                            .settings = settingsForm_->getValues(),
                            .randomSeed = randomSeedBox_->value(),
                            .refit = refitBox_->isChecked(),
                            .runName = runNameField_->text().trimmed().toStdString()};
    if (controller_.train(form)) {
        runNameField_->clear();
    }
}

void TrainPage::showModel() {
    const auto& context = controller_.getContext();
    if (!context) {
        return;
    }
    const ModelDefinition& model = findModel(getModelName());
    std::string remark;
    if (model.family == ModelDefinition::Family::Complements) {
        remark = describeVerdict(context->getData().getAdvice());
    } else if (const auto missingData = model.findMissingData(context->getSnapshot())) {
        remark = describeMissingData(*missingData);
    }
    modelSummaryLabel_->setText(tr("%1. %2").arg(toQString(model.summary), toQString(remark)));
    settingsForm_->setConfig(*context, makeTrainingConfig(context->getData(), model.name));
}

void TrainPage::showJobs() {
    jobList_->clear();
    for (const Job& job : controller_.getSession().getJobQueue().getJobs()) {
        jobList_->addItem(jobList_->count() == 0 ? tr("%1  (running)").arg(job.title) : job.title);
    }
}

void TrainPage::showRuns() {
    const QSignalBlocker blocker(runList_);
    runList_->clear();
    for (const Run& run : std::views::reverse(controller_.getRuns())) {
        auto* item = new QListWidgetItem(toQString(run.name), runList_);
        item->setData(Qt::UserRole, QVariant::fromValue<qint64>(run.id));
    }
    showSelection();
}

void TrainPage::showSelection() {
    const QSignalBlocker blocker(runList_);
    for (int row = 0; row < runList_->count(); ++row) {
        QListWidgetItem* item = runList_->item(row);
        if (item->data(Qt::UserRole).toLongLong() == controller_.getSelectedRunId()) {
            if (!item->isSelected()) {
                runList_->setCurrentItem(item, QItemSelectionModel::ClearAndSelect);
            }
            return;
        }
    }
    runList_->clearSelection();
}

void TrainPage::showStatus() {
    const Run* run = controller_.getShownRun();
    const JobQueue& queue = controller_.getSession().getJobQueue();
    exploreButton_->setVisible(run != nullptr);
    if (run != nullptr) {
        headingLabel_->setText(toQString(run->name));
        statusLabel_->setText(describeTraining(*run));
    } else if (queue.getJobs().empty()) {
        headingLabel_->setText(tr("No run yet"));
        statusLabel_->setText(tr("Press Train. The losses should fall, and the validation score rise."));
    } else {
        headingLabel_->setText(queue.getJobs().front().title);
        statusLabel_->setText(formatJobProgress(queue));
    }
    showCurves(controller_.loadShownCurves());
}

void TrainPage::showCurves(const std::vector<CurvePoint>& points) {
    const auto makeFigure = [&](const QString& title, const std::string& series) {
        return Figure{.title = title.toStdString(),
                      .xLabel = tr("Epoch").toStdString(),
                      .series = {makeSeries(points, series, "")}};
    };
    std::set<std::string, std::greater<>> seriesNames;
    for (const CurvePoint& point : points) {
        seriesNames.insert(point.series);
    }
    validationPlot_->setVisible(seriesNames.erase(validationSeries) > 0);
    validationPlot_->setFigure(makeFigure(tr("Validation NDCG@10: higher is better"), validationSeries));
    auto series = seriesNames.begin();
    for (std::size_t index = 0; index < lossPlots_.size(); ++index) {
        lossPlots_[index]->setVisible(series != seriesNames.end());
        if (series != seriesNames.end()) {
            lossPlots_[index]->setFigure(makeFigure(formatCurveTitle(*series), *series), index + 1);
            ++series;
        }
    }
}

} // namespace goeswith
