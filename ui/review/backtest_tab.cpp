#include "ui/review/backtest_tab.h"

#include "ui/common/empty_state.h"
#include "ui/common/job_progress_text.h"
#include "ui/common/table_view.h"
#include "ui/common/widget_factory.h"
#include "ui/review/backtest_chart.h"

namespace goeswith {

BacktestTab::BacktestTab(Session& session) : controller_(session), placeholder_(new EmptyState) {
    addWidget(placeholder_);
    addWidget(makeReportView());
    connect(&controller_, &BacktestController::stateChanged, this, &BacktestTab::showState);
    showState();
}

QWidget* BacktestTab::makeReportView() {
    QLabel* resultLabel = makeLabel({}, "heading");
    resultLabel->setObjectName("backtestResult");
    resultLabel->setWordWrap(true);
    QLabel* methodLabel = makeNoteLabel();
    auto* chart = new BacktestChart;
    auto* tableView = new TableView("backtestTable");
    tableView->setFixedHeight(156);
    QBoxLayout* header =
        makeRow({resultLabel, makeButton(tr("Run again"), "repeatBacktest", [this] { controller_.startBacktest(); })});
    header->setStretchFactor(resultLabel, 1);
    connect(&controller_, &BacktestController::reportReceived, this, [=](const BacktestReport& report) {
        const ReportTable table = report.makeTable();
        resultLabel->setText(toQString(report.describeResult()));
        methodLabel->setText(toQString(table.note));
        chart->setReport(report);
        tableView->setTable(table);
    });
    return wrapLayout(makeColumn({header, chart, tableView, methodLabel}));
}

void BacktestTab::showState() {
    using State = BacktestController::State;
    const State state = controller_.getState();
    if (state == State::Queued || state == State::Running) {
        const JobQueue& queue = controller_.getSession().getJobQueue();
        placeholder_->showBusy(tr("Replaying your orders"), formatJobProgress(queue, state == State::Queued),
                               queue.getProgress().fraction);
    } else {
        placeholder_->showPrompt(
            tr("Would these lists have held what customers bought?"),
            tr("GoesWith learns from all but the latest fifth of your orders. It then checks its lists, "
               "\"frequently bought together\", your bestsellers and the shop's present links against "
               "that fifth. This takes about as long as learning, and changes nothing."),
            tr("Run the backtest"), [this] { controller_.startBacktest(); });
    }
    setCurrentIndex(state == State::Finished ? 1 : 0);
}

} // namespace goeswith
