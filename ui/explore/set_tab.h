#pragma once

#include "ui/explore/set_controller.h"

#include <QWidget>

class QLabel;

namespace goeswith {

class CardView;

/// Shows the set of a `SetController` as cards, with its total price.
class SetTab : public QWidget {
    Q_OBJECT

public:
    explicit SetTab(Session& session);

    /// See `SetController::setSeed`.
    void setSeed(std::shared_ptr<const LoadedModel> model, ItemIndex seedItem) {
        controller_.setSeed(std::move(model), seedItem);
    }

private:
    /// The item of the current card, or the seed if there is none.
    ItemIndex getCurrentItem() const;
    void showSet();

    SetController controller_;
    QLabel* summaryLabel_;
    CardView* cardView_;
};

} // namespace goeswith
