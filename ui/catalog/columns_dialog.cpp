#include "ui/catalog/columns_dialog.h"

#include "ui/common/table_view.h"
#include "ui/common/widget_factory.h"

#include <QGridLayout>

#include <filesystem>
#include <ranges>

namespace goeswith {

ColumnsDialog::ColumnsDialog(TablePreview preview, const std::string& file, QWidget* parent)
    : QDialog(parent), preview_(std::move(preview)), source_{.file = file}, columnGrid_(new QGridLayout),
      acceptButton_(makeButton(tr("Use these columns"), "useColumns", [this] { accept(); }, "primary")) {
    auto* previewTable = new TableView("previewRows");
    previewTable->setTable(ReportTable{.header = preview_.header, .rows = preview_.rows});
    QComboBox* kindSelector = makeComboBox(tr("What the table holds"), "tableKind");
    kindSelector->setMinimumContentsLength(20);
    connect(kindSelector, &QComboBox::currentIndexChanged, this, &ColumnsDialog::selectCandidate);
    for (const TablePreview::Candidate& candidate : preview_.candidates) {
        kindSelector->addItem(toQString(candidate.label));
    }
    const QString title = tr("The columns of %1").arg(toQString(std::filesystem::path(file).filename().string()));
    setUpDialog(*this, title,
                makeColumn({makeLabel(title, "title"), previewTable,
                            makeRow({makeLabel(tr("It holds")), kindSelector, 1}), columnGrid_,
                            makeRow({makeNoteLabel(tr("The workspace remembers this for files with the same columns.")),
                                     acceptButton_})}));
    acceptButton_->setDefault(true);
    resize(820, 540);
    connect(this, &QDialog::accepted, this,
            [this, kindSelector] { Q_EMIT mappingAccepted(source_, kindSelector->currentText()); });
}

void ColumnsDialog::selectCandidate(int index) {
    constexpr int selectorsPerRow = 3;
    const TablePreview::Candidate& candidate = preview_.candidates.at(index);
    candidateIndex_ = index;
    source_.format = candidate.format;
    source_.columns.clear();
    clearLayout(columnGrid_);
    for (int columnIndex = 0; const auto& [canonicalName, sourceName] : candidate.columns) {
        source_.columns[canonicalName] = sourceName;
        QComboBox* selector = makeComboBox(toQString(canonicalName), "");
        selector->setObjectName("column." + toQString(canonicalName));
        selector->addItem(tr("(none)"), "");
        for (const std::string& name : preview_.header) {
            selector->addItem(toQString(name), toQString(name));
        }
        selector->setCurrentIndex(selector->findData(toQString(sourceName)));
        connect(selector, &QComboBox::currentIndexChanged, this, [this, selector, name = canonicalName] {
            source_.columns[name] = selector->currentData().toString().toStdString();
            updateAcceptButton();
        });
        QString caption = toQString(canonicalName).replace('_', ' ');
        if (std::cmp_less(columnIndex, candidate.requiredColumnCount)) {
            caption = tr("%1 (needed)").arg(caption);
        }
        const int gridRow = columnIndex / selectorsPerRow;
        const int gridColumn = columnIndex % selectorsPerRow * 2;
        columnGrid_->addWidget(makeLabel(caption, "quiet"), gridRow, gridColumn, Qt::AlignRight);
        columnGrid_->addWidget(selector, gridRow, gridColumn + 1);
        ++columnIndex;
    }
    updateAcceptButton();
}

void ColumnsDialog::updateAcceptButton() {
    const TablePreview::Candidate& candidate = preview_.candidates.at(candidateIndex_);
    bool isComplete = true;
    for (const auto& [canonicalName, guessedName] :
         candidate.columns | std::views::take(candidate.requiredColumnCount)) {
        isComplete = isComplete && !source_.columns.at(canonicalName).empty();
    }
    acceptButton_->setEnabled(isComplete);
}

} // namespace goeswith
