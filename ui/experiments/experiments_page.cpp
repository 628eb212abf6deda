#include "ui/experiments/experiments_page.h"

#include "ui/common/table_view.h"
#include "ui/common/widget_factory.h"
#include "ui/experiments/bandit_tab.h"

#include <QTabWidget>

namespace goeswith {

ExperimentsPage::ExperimentsPage(Session& session) : controller_(session) {
    QTabWidget* tabs = makeTabWidget("experimentTabs", {{new BanditTab(session), tr("Bandits")},
                                                        {makeReplayTab(), tr("Replay")},
                                                        {makeSurveyTab(), tr("All models")}});
    setLayout(makeColumn({makeLabel(tr("Experiments"), "title"), tabs}));
}

QWidget* ExperimentsPage::makeReplayTab() {
    auto* tableView = new TableView("replayResults");
    QLabel* noteLabel = makeNoteLabel();
    connect(&controller_, &ExperimentsController::replayChanged, this, [=, this] {
        if (const std::optional<ReportTable>& table = controller_.getReplayTable()) {
            tableView->setTable(*table);
            noteLabel->setText(toQString(table->note));
        } else {
            tableView->setTable({});
            noteLabel->setText(tr("A replay tells from a log of impressions and clicks how each bandit would have "
                                  "done, without trying it on customers."));
        }
    });
    QPushButton* replayButton =
        makeButton(tr("Replay the impressions"), "replay", [this] { controller_.startReplay(); }, "primary");
    QPushButton* importButton = makeButton(tr("Import…"), "importImpressions", [this] {
        Q_EMIT controller_.getSession().getNavigator().importRequested({});
    });
    return wrapLayout(makeColumn({makeRow({replayButton, importButton, 1}), noteLabel, tableView}));
}

QWidget* ExperimentsPage::makeSurveyTab() {
    auto* tableView = new TableView("surveyResults");
    QComboBox* tableSelector = makeComboBox(tr("Table"), "surveyTable");
    tableSelector->setMinimumContentsLength(28);
    QLabel* noteLabel = makeNoteLabel();
    noteLabel->setObjectName("surveyNote");
    const auto showTable = [=, this](int index) {
        if (index < 0) {
            tableView->setTable({});
            noteLabel->setText(tr("Trains every model that suits this data, and scores them under one protocol. "
                                  "Several rating criteria add joint against independent factors, and two departments "
                                  "add transfer against training from nothing."));
            return;
        }
        const ReportTable& table = controller_.getSurveyTables().at(index);
        tableView->setTable(table);
        noteLabel->setText(toQString(table.note));
    };
    connect(tableSelector, &QComboBox::currentIndexChanged, this, showTable);
    connect(&controller_, &ExperimentsController::surveyChanged, this, [=, this] {
        const QSignalBlocker blocker(tableSelector);
        tableSelector->clear();
        for (const ReportTable& table : controller_.getSurveyTables()) {
            tableSelector->addItem(toQString(table.title));
        }
        tableSelector->setVisible(tableSelector->count() > 0);
        showTable(tableSelector->currentIndex());
    });
    QPushButton* surveyButton =
        makeButton(tr("Train and score them all"), "survey", [this] { controller_.startSurvey(); }, "primary");
    return wrapLayout(makeColumn({makeRow({surveyButton, tableSelector, 1}), noteLabel, tableView}));
}

} // namespace goeswith
