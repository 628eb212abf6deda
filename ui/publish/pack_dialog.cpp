#include "ui/publish/pack_dialog.h"

#include "ui/common/app_settings.h"
#include "ui/common/widget_factory.h"

#include <QCheckBox>
#include <QFileDialog>
#include <QStandardPaths>

namespace goeswith {

PackDialog::PackDialog(Session& session, QWidget* parent)
    : QDialog(parent), fileField_(makeLineEdit(tr("The file to write"), "packFile")) {
    const QString workspaceName = toQString(session.getContext()->getDirectory().filename().string());
    fileField_->setText(findUnusedPath(
        QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation) + '/' + workspaceName, packExtension));
    QCheckBox* customersBox =
        makeCheckBox(tr("With the customers' pseudonyms and histories"), "packCustomers",
                     tr("Without this, orders are nameless, and the models that know customers are left out."));
    QCheckBox* confidentialBox = makeCheckBox(tr("With cost prices and e-mail addresses"), "packConfidential",
                                              tr("Without this, they are removed from the products."));
    QPushButton* browseButton = makeButton(tr("Choose…"), "choosePackFile", [this] { selectFile(); });
    QPushButton* packButton = makeButton(tr("Pack"), "startPack", [this] { accept(); }, "primary");
    QLabel* descriptionLabel =
        makeNoteLabel(tr("One file with the catalog, the runs, small photos and the network that reads new ones. Drop "
                         "it on GoesWith on another machine; it needs no network."));
    setUpDialog(*this, tr("Pack the workspace"),
                makeColumn({makeLabel(tr("Pack the workspace"), "title"), descriptionLabel, customersBox,
                            confidentialBox, makeRow({fileField_, browseButton, packButton})}));
    packButton->setDefault(true);
    setMinimumWidth(600);

    connect(this, &QDialog::accepted, this, [=, this, &session] {
        const PackOptions options{.includesCustomers = customersBox->isChecked(),
                                  .includesConfidential = confidentialBox->isChecked(),
                                  .force = fileField_->text() == confirmedFile_};
        session.getJobQueue().enqueue(makePackJob(fileField_->text().toStdString(), options));
    });
}

void PackDialog::selectFile() {
    confirmedFile_ = QFileDialog::getSaveFileName(this, tr("Pack the workspace"), fileField_->text());
    if (!confirmedFile_.isEmpty()) {
        fileField_->setText(confirmedFile_);
    }
}

void openPackDialog(Session& session, QWidget* parent) {
    (new PackDialog(session, parent))->open();
}

} // namespace goeswith
