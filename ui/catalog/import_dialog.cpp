#include "ui/catalog/import_dialog.h"

#include "ui/catalog/columns_dialog.h"
#include "ui/common/widget_factory.h"

#include <QDropEvent>
#include <QFileDialog>
#include <QFormLayout>

namespace goeswith {
namespace {

QString describeFileState(const ImportController::File& file) {
    using State = ImportController::File::State;
    switch (file.state) {
    case State::Previewing:
        return ImportDialog::tr("Looking…");
    case State::Unreadable:
        return file.description;
    case State::NeedsColumnMapping:
        return ImportDialog::tr("Say which column is which");
    case State::Ready:
        return "✓ " + capitalize(file.description);
    }
    return {};
}

/// Unlike `QLineEdit::setText`, this keeps the cursor and the modified flag if the text is already equal.
void updateText(QLineEdit& lineEdit, const QString& text) {
    if (lineEdit.text() != text) {
        lineEdit.setText(text);
    }
}

} // namespace

ImportDialog::ImportDialog(Session& session, bool usesOpenWorkspace, const QStringList& files, QWidget* parent)
    : QDialog(parent), controller_(session, usesOpenWorkspace), fileLayout_(makeColumn({})),
      startButton_(makeButton(tr("Import"), "startImport", [this] { accept(); }, "primary")) {
    const auto selectFiles = [this] {
        controller_.addPaths(QFileDialog::getOpenFileNames(this, tr("Product and order exports")));
    };
    QPushButton* dropButton = makeButton(tr("Drop your shop's product and order exports here, or choose them…"),
                                         "chooseFiles", selectFiles, "drop");
    dropButton->setMinimumSize(660, 64);
    auto* form = new QFormLayout;
    sourceField_ = addPathField(*form, tr("Or a folder"), tr("Of photos in subfolders, or with items.csv and sets.csv"),
                                "folder", PathKind::Directory);
    workspaceField_ = addPathField(*form, tr("Workspace"), tr("The folder where GoesWith keeps its work"), "workspace",
                                   PathKind::Directory);
    QWidget* tableForm = makeTableForm();
    QPushButton* expandButton = makeButton(
        tr("▸ Name each table"), "nameTables", [tableForm] { tableForm->setVisible(tableForm->isHidden()); }, "link");
    QPushButton* cancelButton = makeButton(tr("Cancel"), "cancelImport", [this] { reject(); });
    QLabel* formatsLabel = makeNoteLabel(tr("Shopify, WooCommerce, Magento and Google Merchant exports are recognised. "
                                            "Any other table works too: CSV, TSV, xlsx, JSON or Parquet."));
    fileLayout_->setSpacing(2);
    setUpDialog(*this, tr("Import"),
                makeColumn({makeLabel(tr("Import"), "title"), formatsLabel, dropButton, fileLayout_, form, tableForm,
                            makeRow({expandButton, 1, cancelButton, startButton_})}));
    tableForm->hide();
    layout()->setSizeConstraint(QLayout::SetFixedSize);
    startButton_->setDefault(true);
    setAcceptDrops(true);

    connect(sourceField_, &QLineEdit::textChanged, &controller_, &ImportController::setSourceDirectory);
    connect(workspaceField_, &QLineEdit::textChanged, this, [this](const QString& directory) {
        controller_.setWorkspaceDirectory(directory, workspaceField_->isModified());
    });
    connect(&controller_, &ImportController::filesChanged, this, &ImportDialog::showFiles);
    connect(&controller_, &ImportController::pathsChanged, this, &ImportDialog::showPaths);
    connect(&controller_, &ImportController::columnMappingRequested, this, &ImportDialog::openColumnsDialog);
    showPaths();
    controller_.addPaths(files);
}

QLineEdit* ImportDialog::addPathField(QFormLayout& form, const QString& caption, const QString& placeholder,
                                      const char* objectName, PathKind kind) {
    QLineEdit* lineEdit = makeLineEdit(placeholder, objectName);
    lineEdit->setAccessibleName(caption);
    QPushButton* browseButton = makeButton(tr("Choose…"), "choose", [=, this] {
        const QString path = kind == PathKind::Directory
                                 ? QFileDialog::getExistingDirectory(this, caption)
                                 : QFileDialog::getOpenFileName(this, caption, sourceField_->text());
        if (!path.isEmpty()) {
            lineEdit->setText(path);
        }
    });
    form.addRow(caption, makeRow({lineEdit, browseButton}));
    return lineEdit;
}

QWidget* ImportDialog::makeTableForm() {
    const QMap<QString, QString> placeholders{{"items", tr("id, category, title, price, image; or Amazon metadata")},
                                              {"sets", tr("set_id, item_id: outfits or rooms")},
                                              {"pairs", tr("seed_id, complement_id")},
                                              {"interactions", tr("item_id, with order_id or customer_id")},
                                              {"split", tr("item_id, part")},
                                              {"features", tr(".npy or Parquet")},
                                              {"customers", tr("customer_id and attributes")},
                                              {"impressions", tr("item_id, click")}};
    auto* form = new QFormLayout;
    form->setContentsMargins({});
    form->setVerticalSpacing(2);
    for (const auto& [name, field] : importTableFields) {
        QLineEdit* lineEdit = addPathField(*form, capitalize(name), placeholders[name], name, PathKind::File);
        tableFields_.push_back({.field = field, .lineEdit = lineEdit});
        connect(lineEdit, &QLineEdit::textChanged, this,
                [this, tableField = field](const QString& path) { controller_.setTablePath(tableField, path); });
    }
    QLineEdit* columnsField =
        makeLineEdit(tr("Only where they differ from ours: id=Article, image=Picture"), "columns");
    connect(columnsField, &QLineEdit::textChanged, &controller_, &ImportController::setColumnNames);
    QComboBox* preprocessingSelector = makeComboBox(tr("Amazon preprocessing"), "preprocess");
    preprocessingSelector->addItem(tr("As published"), "");
    preprocessingSelector->addItem(tr("As in the paper"), "paper");
    preprocessingSelector->addItem(tr("As in its authors' code"), "authors");
    connect(preprocessingSelector, &QComboBox::currentIndexChanged, this, [this, preprocessingSelector] {
        controller_.setPreprocessing(preprocessingSelector->currentData().toString().toStdString());
    });
    form->addRow(tr("Column names"), columnsField);
    form->addRow(tr("Amazon metadata"), preprocessingSelector);
    return wrapLayout(form);
}

QWidget* ImportDialog::makeFileRow(const ImportController::File& file) {
    constexpr int maxNameLength = 40;
    const std::string& path = file.source.file;
    QLabel* nameLabel = makeLabel(toQString(Path(path).filename().string()).left(maxNameLength), "heading");
    QLabel* stateLabel = makeNoteLabel(describeFileState(file));
    stateLabel->setObjectName("fileKind");
    QPushButton* columnsButton =
        makeButton(tr("Columns…"), "fileColumns", [this, path] { openColumnsDialog(path); }, "link");
    QPushButton* removeButton =
        makeButton(tr("Remove"), "removeFile", [this, path] { controller_.removeFile(path); }, "link");
    QBoxLayout* layout = makeRow({nameLabel, stateLabel, columnsButton, removeButton});
    layout->setStretchFactor(stateLabel, 1);
    QWidget* row = wrapLayout(layout);
    columnsButton->setVisible(!file.preview.candidates.empty());
    return row;
}

void ImportDialog::openColumnsDialog(const std::string& path) {
    if (const ImportController::File* file = controller_.findFile(path)) {
        auto* dialog = new ColumnsDialog(file->preview, path, this);
        connect(dialog, &ColumnsDialog::mappingAccepted, &controller_, &ImportController::setColumnMapping);
        dialog->open();
    }
}

void ImportDialog::showFiles() {
    clearLayout(fileLayout_);
    for (const ImportController::File& file : controller_.getFiles()) {
        fileLayout_->addWidget(makeFileRow(file));
    }
    startButton_->setEnabled(controller_.canImport());
}

void ImportDialog::showPaths() {
    updateText(*sourceField_, controller_.getSourceDirectory());
    updateText(*workspaceField_, controller_.getWorkspaceDirectory());
    for (const TablePathField& table : tableFields_) {
        updateText(*table.lineEdit, controller_.getTablePath(table.field));
    }
    startButton_->setEnabled(controller_.canImport());
}

void ImportDialog::dragEnterEvent(QDragEnterEvent* event) {
    event->setAccepted(!getDroppedFiles(*event).isEmpty());
}

void ImportDialog::dropEvent(QDropEvent* event) {
    controller_.addPaths(getDroppedFiles(*event));
}

void ImportDialog::accept() {
    controller_.startImport();
    QDialog::accept();
}

} // namespace goeswith
