#include "ui/compare/study_tab.h"

#include "ui/common/settings_form.h"
#include "ui/common/table_view.h"
#include "ui/common/widget_factory.h"

#include <QDesktopServices>
#include <QSpinBox>
#include <QUrl>

namespace goeswith {

StudyTab::StudyTab(Session& session)
    : controller_(session), tableSelector_(makeComboBox(tr("Table"), "studyTable")),
      tableView_(new TableView("studyResults")), noteLabel_(makeNoteLabel()),
      reportButton_(makeButton(tr("Open the report"), "openReport", [this] { openReport(); }, "link")) {
    tableSelector_->setMinimumContentsLength(44);
    setLayout(makeColumn({makeStartRow(), makeRow({tableSelector_, 1, reportButton_}), tableView_, noteLabel_}));
    connect(tableSelector_, &QComboBox::currentIndexChanged, this, &StudyTab::showTable);
    connect(&controller_, &StudyController::resultChanged, this, &StudyTab::showResult);
}

QLayout* StudyTab::makeStartRow() {
    QSpinBox* seedCountBox = makeSpinBox("studySeeds", StudyOptions().randomSeedCount, 20, tr("seeds"));
    QSpinBox* budgetBox = makeSpinBox("tuneSeconds", 120, 86'400, tr("seconds"));
    QComboBox* modelSelector = makeComboBox(tr("The model to tune"), "tuneModel");
    populateModelSelector(*modelSelector);
    QPushButton* studyButton = makeButton(
        tr("Run the paper's evaluation"), "runStudy", [=, this] { controller_.startStudy(seedCountBox->value()); },
        "primary");
    QPushButton* tuneButton = makeButton(tr("Tune"), "tune", [=, this] {
        controller_.startTuning(modelSelector->currentData().toString().toStdString(), budgetBox->value());
    });
    return makeRow({studyButton, seedCountBox, 1, modelSelector, budgetBox, tuneButton});
}

void StudyTab::openReport() const {
    QDesktopServices::openUrl(QUrl::fromLocalFile(toQString(controller_.getReportDirectory()) + "/report.html"));
}

void StudyTab::showResult() {
    const QSignalBlocker blocker(tableSelector_);
    tableSelector_->clear();
    for (const ReportTable& table : controller_.getTables()) {
        tableSelector_->addItem(toQString(table.title));
    }
    tableSelector_->setVisible(tableSelector_->count() > 0);
    showTable(tableSelector_->currentIndex());
    const QString directory = toQString(controller_.getReportDirectory());
    reportButton_->setVisible(!directory.isEmpty());
    reportButton_->setToolTip(
        makeTooltip(tr("With CSV, Markdown, LaTeX, SVG, PDF and PNG files in %1").arg(directory)));
}

void StudyTab::showTable(int index) {
    if (index < 0) {
        tableView_->setTable({});
        noteLabel_->setText(tr(
            "The evaluation trains every model and ablation that is missing, 20 recipes for each seed. If you cancel "
            "it, it resumes later. Tuning searches one model's settings on validation and keeps the best run."));
        return;
    }
    const ReportTable& table = controller_.getTables().at(index);
    tableView_->setTable(table);
    noteLabel_->setText(toQString(table.note));
}

} // namespace goeswith
