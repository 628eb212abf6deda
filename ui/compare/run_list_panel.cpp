#include "ui/compare/run_list_panel.h"

#include "ui/common/widget_factory.h"

#include <QFileDialog>
#include <QListWidget>
#include <QMessageBox>

namespace goeswith {
namespace {

QString describeComparisonProblem(const ScoringProblem& problem) {
    switch (problem.kind) {
    case ScoringProblem::Kind::Refitted:
        return RunListPanel::tr("It has seen all labels, so it is never scored.");
    case ScoringProblem::Kind::CustomerProtocol:
        return RunListPanel::tr("It is scored by customer, under Experiments, All models.");
    default:
        return RunListPanel::tr(
            "It was trained on other data, other features or another split. Rerun it to compare it.");
    }
}

} // namespace

RunListPanel::RunListPanel(RunSelectionController& controller)
    : controller_(controller), runList_(new QListWidget), nameField_(makeLineEdit(tr("The run's name"), "editName")),
      noteField_(makeLineEdit(tr("A note on this run"), "editNote")) {
    runList_->setObjectName("runList");
    runList_->setAccessibleName(tr("Runs"));
    runList_->setSpacing(2);
    runList_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    QPushButton* rerunButton = makeButton(tr("Rerun"), "rerun", [this] { controller_.rerun(*findCurrentRun()); });
    QPushButton* vectorsButton = makeButton(tr("Vectors…"), "exportVectors", [this] { selectVectorFile(); });
    QPushButton* deleteButton = makeButton(tr("Delete"), "deleteRun", [this] { confirmRemoval(); });
    actionPanel_ =
        wrapLayout(makeColumn({nameField_, noteField_, makeRow({rerunButton, vectorsButton, deleteButton})}));
    setLayout(makeColumn({runList_, actionPanel_}));

    connect(&controller.getSession().getRunList(), &RunListController::runsChanged, this, &RunListPanel::showRuns);
    connect(runList_, &QListWidget::currentRowChanged, this, &RunListPanel::showCurrentRun);
    connect(runList_, &QListWidget::itemChanged, this, [this](const QListWidgetItem* item) {
        controller_.setChecked(item->data(Qt::UserRole).toLongLong(), item->checkState() == Qt::Checked);
    });
    connect(nameField_, &QLineEdit::editingFinished, this, &RunListPanel::saveDetails);
    connect(noteField_, &QLineEdit::editingFinished, this, &RunListPanel::saveDetails);
}

const Run* RunListPanel::findCurrentRun() const {
    const QListWidgetItem* item = runList_->currentItem();
    return item != nullptr ? controller_.findRunById(item->data(Qt::UserRole).toLongLong()) : nullptr;
}

void RunListPanel::showRuns() {
    const Run* currentRun = findCurrentRun();
    const QSignalBlocker blocker(runList_);
    runList_->clear();
    for (const Run& run : controller_.getRuns()) {
        auto* item = new QListWidgetItem(toQString(run.name), runList_);
        item->setData(Qt::UserRole, QVariant::fromValue<qint64>(run.id));
        QStringList tooltipLines{toQString(run.name), toQString(run.note)};
        if (const auto problem = controller_.findComparisonProblem(run)) {
            tooltipLines << describeComparisonProblem(*problem);
            item->setForeground(palette().placeholderText());
        } else {
            item->setCheckState(controller_.isChecked(run.id) ? Qt::Checked : Qt::Unchecked);
        }
        item->setToolTip(makeTooltip(tooltipLines.join('\n').trimmed()));
        if (&run == currentRun) {
            runList_->setCurrentItem(item);
        }
    }
    // Text that is being typed is kept when another run finishes.
    if (currentRun == nullptr || (!nameField_->isModified() && !noteField_->isModified())) {
        showCurrentRun();
    }
}

void RunListPanel::showCurrentRun() {
    const Run* run = findCurrentRun();
    nameField_->setText(run != nullptr ? toQString(run->name) : "");
    noteField_->setText(run != nullptr ? toQString(run->note) : "");
    actionPanel_->setEnabled(run != nullptr);
}

void RunListPanel::saveDetails() {
    const Run* run = findCurrentRun();
    const std::string name = nameField_->text().trimmed().toStdString();
    const std::string note = noteField_->text().toStdString();
    if (run != nullptr && (name != run->name || note != run->note)) {
        nameField_->setModified(false);
        noteField_->setModified(false);
        controller_.updateDetails(*run, name, note);
    }
}

void RunListPanel::confirmRemoval() {
    const Run& run = *findCurrentRun();
    auto* messageBox =
        new QMessageBox(QMessageBox::Question, tr("Delete the run"), {}, QMessageBox::Yes | QMessageBox::Cancel, this);
    messageBox->setTextFormat(Qt::PlainText);
    messageBox->setText(tr("Delete \"%1\" with its model and curves?").arg(toQString(run.name)));
    messageBox->setAttribute(Qt::WA_DeleteOnClose);
    connect(messageBox->button(QMessageBox::Yes), &QAbstractButton::clicked, this,
            [this, context = controller_.getContext(), run] { controller_.removeRun(context, run); });
    messageBox->open();
}

void RunListPanel::selectVectorFile() {
    const Run run = *findCurrentRun();
    const auto context = controller_.getContext();
    const QString file =
        QFileDialog::getSaveFileName(this, tr("Save the item vectors"), "vectors.npy", tr("NumPy (*.npy)"));
    if (!file.isEmpty()) {
        controller_.exportRunVectors(context, run, file.toStdString());
    }
}

} // namespace goeswith
