#pragma once

#include "ui/explore/explore_controller.h"

#include <QScrollArea>

class QBoxLayout;
class QLabel;
class QPushButton;

namespace goeswith {

class CardView;
class EmptyState;

/// Shows Explore's lists: a grid for a single variant, or one horizontal strip for each if any variant is pinned.
class ResultRows : public QScrollArea {
    Q_OBJECT

public:
    explicit ResultRows(Session& session);

    void setResults(const ExploreResults& results);
    /// The widget that is shown while there is no `ExploreResults::currentRow`.
    EmptyState& getPlaceholder() { return *placeholder_; }

Q_SIGNALS:
    /// `index` refers to `ExploreResults::pinnedRows`.
    void unpinRequested(std::size_t index);

private:
    struct Strip {
        QWidget* container;
        QLabel* heading;
        QPushButton* unpinButton;
        CardView* cardView;
    };

    void connectCardView(CardView& view);
    Strip addStrip(std::size_t index);
    void showStrip(std::size_t index, const ResultRow& row, bool isPinned);

    Session& session_;
    QBoxLayout* stripLayout_;
    std::vector<Strip> strips_;
    CardView* grid_;
    EmptyState* placeholder_;
    QLabel* remarkLabel_;
};

} // namespace goeswith
