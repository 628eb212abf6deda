#pragma once

#include "ui/customers/factor_controller.h"

#include <QWidget>

class QBoxLayout;
class QLabel;
class QLineEdit;

namespace goeswith {

class CardView;
class TableView;

/// Lists a run's latent factors, and shows the items and traits at both poles of the selected one.
class FactorTab : public QWidget {
    Q_OBJECT

public:
    explicit FactorTab(Session& session);

    /// `run` may be null.
    void setRun(const Run* run) { controller_.setRun(run); }

private:
    struct PoleView {
        QLabel* traitsLabel = nullptr;
        CardView* cardView = nullptr;
    };

    PoleView addPoleView(QBoxLayout& layout, const QString& heading) const;
    void showFactors();
    void selectFactor(int index);
    void showPole(const PoleView& view, const FactorPole& pole) const;

    FactorController controller_;
    TableView* factorTable_;
    QLineEdit* nameField_;
    PoleView highPoleView_;
    PoleView lowPoleView_;
};

} // namespace goeswith
