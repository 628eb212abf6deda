#include "ui/explore/variant_panel.h"

#include "app/reporting/workspace_text.h"
#include "core/models/registry/model_registry.h"
#include "ui/common/glossary.h"
#include "ui/common/settings_form.h"
#include "ui/common/widget_factory.h"

#include <QCheckBox>
#include <QFormLayout>
#include <QScrollArea>
#include <QSlider>

#include <ranges>

namespace goeswith {
namespace {

/// The number of steps from the slider's center to either end.
constexpr int sliderStepCount = 10;

QString getGroupHeading(Parameter::Group group) {
    switch (group) {
    case Parameter::Group::Loss:
        return VariantPanel::tr("LOSSES");
    case Parameter::Group::Input:
        return VariantPanel::tr("INPUTS");
    default:
        return VariantPanel::tr("BEYOND THE PAPER");
    }
}

void showToggle(QCheckBox& box, const ToggleState& toggle) {
    const QString label = toQString(toggle.parameter->label);
    const QString help = toQString(toggle.parameter->help);
    const bool isMissingInput = toggle.disabledReason && toggle.parameter->group == Parameter::Group::Input;
    box.setText(isMissingInput ? VariantPanel::tr("%1: none in this catalog").arg(label) : label);
    box.setChecked(toggle.isChecked);
    box.setEnabled(toggle.isEnabled());
    if (toggle.disabledReason) {
        box.setToolTip(makeTooltip(toQString(describeDisabledReason(*toggle.disabledReason))));
    } else {
        box.setToolTip(
            makeTooltip(toggle.isLastLoss ? VariantPanel::tr("%1. One loss must stay on.").arg(help) : help + '.'));
    }
}

/// The text always has two lines, so that the panel's layout does not move.
QString formatSearchStatistics(const RecommendRequest& request, const std::optional<RecommendResponse>& response) {
    if (request.publishedRun) {
        return VariantPanel::tr("Review's list. The toggles\nact on single categories.");
    }
    if (!response || request.targetCategory == noCategory) {
        return "\n";
    }
    if (!response->recall) {
        return VariantPanel::tr("Every candidate is scored.\n");
    }
    return VariantPanel::tr("HNSW's recall@10: %1\nHNSW %2 ms, exact %3 ms")
        .arg(*response->recall, 0, 'f', 2)
        .arg(response->indexMilliseconds, 0, 'f', 1)
        .arg(response->exactMilliseconds, 0, 'f', 1);
}

} // namespace

VariantPanel::VariantPanel(ExploreController& controller)
    : controller_(controller), variants_(controller.getVariants()), modelSelector_(makeComboBox(tr("Model"), "model")),
      runSelector_(makeComboBox(tr("Run"), "run")), toggleLayout_(makeColumn({})),
      discoverySlider_(new QSlider(Qt::Horizontal)),
      exactSearchBox_(
          makeCheckBox(tr("Exact search, not HNSW"), "exact",
                       tr("HNSW searches a graph of neighbours. Exact search scores every item of the category."))),
      statisticsLabel_(makeLabel({}, "quiet")) {
    populateModelSelector(*modelSelector_, true);
    runSelector_->setPlaceholderText(tr("Not trained yet"));
    toggleLayout_->setSpacing(3);
    discoverySlider_->setObjectName("discovery");
    discoverySlider_->setAccessibleName(tr("From proven sellers to the whole range"));
    discoverySlider_->setRange(-sliderStepCount, sliderStepCount);
    discoverySlider_->setPageStep(sliderStepCount / 2);
    discoverySlider_->setTickPosition(QSlider::TicksBelow);
    discoverySlider_->setTickInterval(sliderStepCount);
    statisticsLabel_->setObjectName("recall");
    statisticsLabel_->setMinimumWidth(1);

    const auto selectPaperMethod = [this] {
        discoverySlider_->setValue(0);
        exactSearchBox_->setChecked(false);
        variants_.selectModel(paperModelName);
    };
    QPushButton* paperButton =
        makeButton(tr("Show the paper's plain method"), "paperMethod", selectPaperMethod, "link");
    QPushButton* pinButton = makeButton(tr("Pin"), "pin", [this] { variants_.pin(); });
    pinButton->setToolTip(makeTooltip(tr("Keep this variant's row above the next one that you choose")));
    QPushButton* trainAllButton =
        makeButton(tr("Train all variants"), "trainAll", [this] { variants_.trainAllVariants(); });
    QBoxLayout* sliderLabels =
        makeRow({makeLabel(tr("Proven sellers"), "section"), 1, makeLabel(tr("Discover the range"), "section")});
    auto* selectors = new QFormLayout;
    selectors->addRow(makeLabel(tr("Model"), "quiet"), modelSelector_);
    selectors->addRow(makeLabel(tr("Run"), "quiet"), runSelector_);
    QBoxLayout* layout = makeColumn(
        {selectors, makeRow({paperButton, 1}), makeScrollArea(wrapLayout(makeColumn({toggleLayout_, 1}))),
         makeRow({pinButton, trainAllButton}), sliderLabels, discoverySlider_, exactSearchBox_, statisticsLabel_});
    layout->setSpacing(4);
    setLayout(layout);
    setFixedWidth(214);

    connect(modelSelector_, &QComboBox::activated, this,
            [this](int index) { variants_.selectModel(modelSelector_->itemData(index).toString().toStdString()); });
    connect(runSelector_, &QComboBox::activated, this, [this](int index) {
        variants_.selectConfig(variants_.getRuns().at(runSelector_->itemData(index).toInt()).config);
    });
    connect(discoverySlider_, &QSlider::valueChanged, this, &VariantPanel::applyRankingOptions);
    connect(exactSearchBox_, &QCheckBox::toggled, this, &VariantPanel::applyRankingOptions);
    connect(&variants_, &VariantController::configChanged, this, &VariantPanel::showConfig);
    connect(&controller.getSession().getRunList(), &RunListController::runsChanged, this, &VariantPanel::showConfig);
    connect(&controller, &ExploreController::resultsChanged, this, &VariantPanel::showSearchStatistics);
}

void VariantPanel::applyRankingOptions() {
    controller_.setRankingOptions(exactSearchBox_->isChecked(),
                                  static_cast<float>(discoverySlider_->value()) / sliderStepCount);
}

void VariantPanel::rebuildToggles(const std::vector<ToggleState>& toggles) {
    clearLayout(toggleLayout_);
    toggleBoxes_.clear();
    for (std::optional<Parameter::Group> previousGroup; const ToggleState& toggle : toggles) {
        const Parameter& parameter = *toggle.parameter;
        if (std::exchange(previousGroup, parameter.group) != parameter.group) {
            toggleLayout_->addWidget(makeLabel(getGroupHeading(parameter.group), "section"));
        }
        QCheckBox* box = toggleBoxes_.emplace_back(new QCheckBox(this));
        box->setObjectName("toggle." + toQString(parameter.key));
        toggleLayout_->addWidget(box);
        connect(box, &QCheckBox::clicked, this,
                [this, key = parameter.key](bool isChecked) { variants_.selectToggle(key, isChecked); });
    }
}

void VariantPanel::showConfig() {
    if (!controller_.isReady()) {
        return;
    }
    const TrainingConfig& config = variants_.getConfig();
    modelSelector_->setCurrentIndex(modelSelector_->findData(toQString(config.modelName)));
    runSelector_->clear();
    for (const auto& [index, run] : std::views::enumerate(variants_.getRuns())) {
        if (findModel(run.config.modelName).recommendsForItems()) {
            runSelector_->addItem(toQString(run.name), static_cast<int>(index));
        }
        if (run.config == config) {
            runSelector_->setCurrentIndex(runSelector_->count() - 1);
        }
    }
    const std::vector<ToggleState> toggles = variants_.getToggles();
    if (std::exchange(toggleModelName_, config.modelName) != config.modelName) {
        rebuildToggles(toggles);
    }
    for (const auto& [box, toggle] : std::views::zip(toggleBoxes_, toggles)) {
        showToggle(*box, toggle);
    }
}

void VariantPanel::showSearchStatistics() {
    const QString text = formatSearchStatistics(controller_.getRequest(), controller_.getResults().selectedResponse);
    statisticsLabel_->setText(text);
    statisticsLabel_->setToolTip(makeTooltip(getGlossaryText(text)));
}

} // namespace goeswith
