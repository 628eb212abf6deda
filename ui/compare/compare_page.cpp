#include "ui/compare/compare_page.h"

#include "ui/common/curve_plot.h"
#include "ui/common/empty_state.h"
#include "ui/common/table_view.h"
#include "ui/common/widget_factory.h"
#include "ui/compare/run_list_panel.h"
#include "ui/compare/study_tab.h"
#include "ui/compare/wins_dialog.h"

#include <QFileDialog>
#include <QTabWidget>

#include <ranges>

namespace goeswith {

ComparePage::ComparePage(Session& session)
    : controller_(session), placeholder_(new EmptyState), accuracyTable_(new TableView("accuracy")),
      noteLabel_(makeNoteLabel()), settingsTable_(new TableView("differences")), rarityTable_(new TableView("rarity")),
      categoryPairTable_(new TableView("categoryPairs")), rarityPlot_(new CurvePlot("rarityPlot")),
      curvePlot_(new CurvePlot("overlaidCurves")), seriesSelector_(makeComboBox(tr("Curve"), "series")) {
    resultPanel_ = makeResultPanel();
    QTabWidget* tabs =
        makeTabWidget("compareTabs", {{wrapLayout(makeColumn({placeholder_, resultPanel_})), tr("Ticked runs")},
                                      {new StudyTab(session), tr("The paper's evaluation, and tuning")}});
    QWidget* sidePanel =
        wrapLayout(makeColumn({makeLabel(tr("Compare"), "title"), new RunListPanel(controller_.getSelection())}));
    sidePanel->setFixedWidth(270);
    QBoxLayout* layout = makeRow({sidePanel, tabs});
    layout->setSpacing(20);
    setLayout(layout);

    connect(&controller_, &CompareController::stateChanged, this, &ComparePage::showState);
    connect(&controller_, &CompareController::comparisonFailed, this,
            [this](const QString& message) { placeholder_->showPrompt(tr("These runs cannot be compared"), message); });
    connect(&controller_, &CompareController::comparisonExported, this, [this](const Path& directory) {
        noteLabel_->setText(tr("Exported to %1").arg(toQString(directory.string())));
    });
    connect(seriesSelector_, &QComboBox::activated, this, &ComparePage::showCurves);
    connect(accuracyTable_, &TableView::cellActivated, this,
            [this](int row) { openWinsDialog(controller_.selectAccuracyCell(row)); });
    connect(rarityTable_, &TableView::cellActivated, this,
            [this](int row, int column) { openWinsDialog(controller_.selectRarityCell(row, column)); });
    connect(categoryPairTable_, &TableView::cellActivated, this,
            [this](int row, int column) { openWinsDialog(controller_.selectCategoryPairCell(row, column)); });
}

QWidget* ComparePage::makeResultPanel() {
    accuracyTable_->setFixedHeight(160);
    rarityTable_->setMaximumHeight(112);
    QTabWidget* tabs = makeTabWidget(
        "detailTabs", {{wrapLayout(makeColumn({makeRow({seriesSelector_, 1}), curvePlot_})), tr("Curves")},
                       {settingsTable_, tr("Settings that differ")},
                       {wrapLayout(makeColumn({rarityPlot_, rarityTable_})), tr("By rarity")},
                       {categoryPairTable_, tr("By category pair")}});
    tabs->setCornerWidget(
        makeButton(tr("Export tables and plots…"), "exportReport", [this] { selectReportDirectory(); }, "link"));
    return wrapLayout(makeColumn({accuracyTable_, noteLabel_, tabs}));
}

void ComparePage::showState(CompareController::State state) {
    using State = CompareController::State;
    switch (state) {
    case State::NoScorableRuns:
        placeholder_->showPrompt(tr("No run can be scored yet"),
                                 tr("A score needs a run on the present data that has held some labels out."),
                                 tr("Go to Train"),
                                 [this] { Q_EMIT controller_.getSession().getNavigator().pageRequested(Page::Train); });
        break;
    case State::NoCheckedRuns:
        placeholder_->showPrompt(tr("Tick the runs to compare"), tr("The first one ticked is the reference."));
        break;
    case State::Scoring:
        placeholder_->showBusy(tr("Scoring the test seeds"), {}, -1);
        break;
    case State::Ready:
        showComparison();
        break;
    }
    // Hiding comes first: with both visible, the window would grow to fit them.
    (state == State::Ready ? placeholder_ : resultPanel_)->hide();
    (state == State::Ready ? resultPanel_ : placeholder_)->show();
}

void ComparePage::showComparison() {
    const RunComparison& comparison = *controller_.getComparison();
    accuracyTable_->setTable(comparison.getAccuracyTable());
    noteLabel_->setText(tr("%1 Click a figure to see the queries where that run wins.")
                            .arg(toQString(comparison.getAccuracyTable().note)));
    settingsTable_->setTable(comparison.getSettingsTable());
    rarityTable_->setTable(comparison.getRarityTable());
    categoryPairTable_->setTable(comparison.getCategoryPairTable());
    Figure rarityFigure = comparison.getRarityFigure();
    rarityFigure.title.clear();
    rarityPlot_->setFigure(std::move(rarityFigure));
    seriesSelector_->clear();
    for (const std::string& series : controller_.listCurveSeries()) {
        seriesSelector_->addItem(toQString(series), toQString(series));
    }
    showCurves();
}

void ComparePage::showCurves() {
    const RunComparison& comparison = *controller_.getComparison();
    const std::string series = seriesSelector_->currentData().toString().toStdString();
    const QString yLabel = series == validationSeries ? tr("Validation NDCG@10, before any blend") : tr("Loss");
    Figure figure{.xLabel = tr("Epoch").toStdString(), .yLabel = yLabel.toStdString()};
    for (const auto& [run, points] : std::views::zip(comparison.runs, comparison.curves)) {
        figure.series.push_back(makeSeries(points, series, run.name));
    }
    curvePlot_->setFigure(std::move(figure));
}

void ComparePage::openWinsDialog(const std::optional<WinsSelection>& selection) {
    if (selection) {
        const std::vector<VariantResults>& results = controller_.getComparison()->results;
        (new WinsDialog(controller_.getSession(), results[selection->winnerIndex], results[selection->loserIndex],
                        selection->queryIndices, this))
            ->open();
    }
}

void ComparePage::selectReportDirectory() {
    // The comparison may be replaced while the file dialog is open.
    const auto comparison = controller_.getComparison();
    const QString directory = QFileDialog::getExistingDirectory(this, tr("A folder for the report"));
    if (!directory.isEmpty()) {
        controller_.exportComparison(comparison, directory.toStdString());
    }
}

} // namespace goeswith
