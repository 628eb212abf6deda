#include "ui/experiments/bandit_tab.h"

#include "ui/common/curve_plot.h"
#include "ui/common/table_view.h"
#include "ui/common/widget_factory.h"

#include <QSpinBox>

namespace goeswith {

BanditTab::BanditTab(Session& session)
    : controller_(session), noteLabel_(makeNoteLabel()), regretPlot_(new CurvePlot("regret")),
      armTable_(new TableView("arms")), regretTable_(new TableView("regrets")) {
    noteLabel_->setObjectName("banditNote");
    regretTable_->setFixedHeight(134);
    QWidget* tablePanel = wrapLayout(makeColumn({armTable_, regretTable_}));
    tablePanel->setFixedWidth(330);
    setLayout(makeColumn({makeSettingsRow(), noteLabel_, makeRow({regretPlot_, tablePanel})}));
    regretPlot_->setFigure(
        {.title = tr("Simulated regret: lower is better").toStdString(), .xLabel = tr("Round").toStdString()});

    controller_.trackVisibility(*this);
    connect(&controller_, &BanditController::simulationStarted, this,
            [this] { noteLabel_->setText(tr("Working out the arms' rates…")); });
    connect(&controller_, &BanditController::armsChanged, this, &BanditTab::showArms);
    connect(&controller_, &BanditController::regretChanged, this, &BanditTab::showRegret);
}

QLayout* BanditTab::makeSettingsRow() {
    const BanditController::Settings& defaults = controller_.getSettings();
    QComboBox* sourceSelector = makeComboBox(tr("The arms"), "armKind");
    // In the order of BanditController::ArmSource.
    sourceSelector->addItems(
        {tr("Arms with these rates"), tr("The suggestions for Explore's seed"), tr("The runs that can be scored")});
    sourceSelector->setMinimumContentsLength(26);
    QLineEdit* ratesField = makeLineEdit(tr("Click rates, such as 2% 5% 10%"), "rates");
    ratesField->setText(toQString(defaults.ratesText));
    QSpinBox* roundsBox = makeSpinBox("rounds", defaults.roundCount, 10'000'000, tr("rounds"));
    QSpinBox* repeatsBox = makeSpinBox("repeats", defaults.repeatCount, 1000, tr("repeats"));
    const auto applySettings = [=, this] {
        const auto armSource = static_cast<BanditController::ArmSource>(sourceSelector->currentIndex());
        ratesField->setEnabled(armSource == BanditController::ArmSource::Rates);
        controller_.setSettings({.armSource = armSource,
                                 .ratesText = ratesField->text().toStdString(),
                                 .roundCount = roundsBox->value(),
                                 .repeatCount = repeatsBox->value()});
    };
    connect(sourceSelector, &QComboBox::currentIndexChanged, this, applySettings);
    connect(ratesField, &QLineEdit::textChanged, this, applySettings);
    connect(roundsBox, &QSpinBox::valueChanged, this, applySettings);
    connect(repeatsBox, &QSpinBox::valueChanged, this, applySettings);
    QPushButton* startButton =
        makeButton(tr("Simulate"), "simulate", [this] { controller_.startSimulation(); }, "primary");
    QPushButton* stopButton = makeButton(tr("Stop"), "stop", [this] { controller_.stopSimulation(); });
    return makeRow({sourceSelector, ratesField, roundsBox, repeatsBox, startButton, stopButton});
}

void BanditTab::showArms() {
    const BanditArms& arms = controller_.getArms();
    armTable_->setTable({tr("Rate"), tr("Arm")}, static_cast<int>(arms.rates.size()), [arms](int row, int column) {
        return column == 0 ? QString::number(100 * arms.rates[row], 'f', 1) + '%' : toQString(arms.names[row]);
    });
}

void BanditTab::showRegret(const Figure& regret) {
    constexpr std::size_t shownColumnCount = 3;
    ReportTable table = makeRegretTable(controller_.getArms(), regret);
    table.header.resize(shownColumnCount);
    noteLabel_->setText(tr("%1 A bandit learns which arm gets the most clicks while it shows them; its regret is the "
                           "clicks that it loses meanwhile. The bands hold nine tenths of the repeats.")
                            .arg(toQString(table.note)));
    regretPlot_->setFigure(regret);
    regretTable_->setTable(table);
}

} // namespace goeswith
