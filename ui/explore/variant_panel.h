#pragma once

#include "ui/explore/explore_controller.h"

#include <QWidget>

class QBoxLayout;
class QCheckBox;
class QComboBox;
class QLabel;
class QSlider;

namespace goeswith {

/// Explore's side panel: the model, run and ablation toggles of the selected variant, and the ranking options.
class VariantPanel : public QWidget {
    Q_OBJECT

public:
    explicit VariantPanel(ExploreController& controller);

private:
    void applyRankingOptions();
    void rebuildToggles(const std::vector<ToggleState>& toggles);
    void showConfig();
    void showSearchStatistics();

    ExploreController& controller_;
    VariantController& variants_;
    QComboBox* modelSelector_;
    QComboBox* runSelector_;
    QBoxLayout* toggleLayout_;
    /// The model that `toggleBoxes_` were built for.
    std::string toggleModelName_;
    /// In the order of `VariantController::getToggles`.
    std::vector<QCheckBox*> toggleBoxes_;
    QSlider* discoverySlider_;
    QCheckBox* exactSearchBox_;
    QLabel* statisticsLabel_;
};

} // namespace goeswith
