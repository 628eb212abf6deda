#include "ui/publish/export_dialog.h"

#include "app/services/publishing/export_text.h"
#include "ui/common/table_view.h"
#include "ui/common/widget_factory.h"

#include <QCheckBox>
#include <QFileDialog>

namespace goeswith {

ExportDialog::ExportDialog(Session& session, Run run, QWidget* parent)
    : QDialog(parent), controller_(session, std::move(run)),
      unreviewedBox_(
          makeCheckBox(tr("Also add the suggestions that nobody has reviewed"), "unreviewed",
                       tr("Without this, only approved and pinned links are added. Those in the shop stay."))),
      assumeNoLinksBox_(makeCheckBox(
          tr("The shop has no links of its own"), "assumeNoLinks",
          tr("The import did not show the shop's links. The file replaces any that were picked by hand."))),
      summaryLabel_(makeLabel({}, "heading")), warningsLabel_(makeNoteLabel()), changeTable_(new TableView("changes")),
      fileField_(makeLineEdit(tr("The file to write"), "exportFile")),
      exportButton_(makeButton(tr("Export"), "saveExport", [this] { exportLinks(); }, "primary")) {
    QComboBox* formatSelector = makeComboBox(tr("Format"), "exportFormat");
    for (const ExportFormat& format : controller_.getFormats()) {
        formatSelector->addItem(toQString(format.label));
    }
    summaryLabel_->setObjectName("exportSummary");
    summaryLabel_->setWordWrap(true);
    warningsLabel_->setObjectName("exportWarnings");
    QPushButton* browseButton = makeButton(tr("Choose…"), "chooseExportFile", [this] { selectFile(); });
    QPushButton* closeButton = makeButton(tr("Close"), "closeExport", [this] { reject(); });
    setUpDialog(
        *this, tr("Export the links"),
        makeColumn({makeLabel(tr("Export the links"), "title"),
                    makeRow({formatSelector, unreviewedBox_, assumeNoLinksBox_, 1}), summaryLabel_, changeTable_,
                    warningsLabel_, makeRow({fileField_, browseButton, closeButton, exportButton_})}));
    exportButton_->setDefault(true);
    exportButton_->setEnabled(false);
    resize(960, 600);

    connect(formatSelector, &QComboBox::currentIndexChanged, this, &ExportDialog::selectFormat);
    connect(unreviewedBox_, &QCheckBox::clicked, &controller_, &ExportController::setIncludesUnreviewed);
    connect(assumeNoLinksBox_, &QCheckBox::clicked, &controller_, &ExportController::setAssumesNoLinks);
    connect(&controller_, &ExportController::changeSetChanged, this, &ExportDialog::showChangeSet);
    connect(&controller_, &ExportController::statusChanged, this, [this](const QString& message) {
        summaryLabel_->setText(message);
        exportButton_->setEnabled(controller_.canExport());
    });
    connect(&session.getWorkspace(), &WorkspaceController::workspaceChanged, this, &QDialog::reject);
    selectFormat(0);
}

void ExportDialog::selectFormat(int index) {
    controller_.selectFormat(index);
    fileField_->setText(controller_.suggestFile(fileField_->text()));
    unreviewedBox_->setChecked(controller_.getOptions().includesUnreviewed);
    assumeNoLinksBox_->setChecked(controller_.getOptions().assumesNoLinks);
    assumeNoLinksBox_->hide();
}

void ExportDialog::selectFile() {
    confirmedFile_ = QFileDialog::getSaveFileName(this, tr("Export the links"), fileField_->text());
    if (!confirmedFile_.isEmpty()) {
        fileField_->setText(confirmedFile_);
    }
}

void ExportDialog::exportLinks() {
    controller_.exportLinks(fileField_->text(), fileField_->text() == confirmedFile_);
    exportButton_->setEnabled(controller_.canExport());
}

void ExportDialog::showChangeSet() {
    exportButton_->setEnabled(controller_.canExport());
    warningsLabel_->clear();
    const auto& changeSet = controller_.getChangeSet();
    if (!changeSet) {
        changeTable_->setTable({});
        summaryLabel_->setText(tr("Comparing with the shop's links…"));
        return;
    }
    changeTable_->setTable(controller_.getPreviewTable());
    assumeNoLinksBox_->setVisible(changeSet->unknownLinksCount > 0);
    if (changeSet->refusal) {
        summaryLabel_->setText(toQString(describeExportRefusal(*changeSet)));
        return;
    }
    if (changeSet->changes.empty()) {
        summaryLabel_->setText(tr("Nothing would change. Approve or pin links under Review to add some."));
    } else {
        summaryLabel_->setText(
            tr("Against the shop's links as last imported, %1").arg(toQString(summarizeChanges(*changeSet))));
    }
    QStringList lines;
    for (const std::string& warning : describeExportWarnings(*changeSet)) {
        lines << "⚠ " + toQString(warning);
    }
    lines << toQString(changeSet->instructions);
    warningsLabel_->setText(lines.join('\n').trimmed());
}

} // namespace goeswith
