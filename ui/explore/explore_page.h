#pragma once

#include "ui/explore/explore_controller.h"

#include <QWidget>

class QPushButton;

namespace goeswith {

class MapTab;
class ResultRows;
class SeedPicker;
class SetTab;
class VariantPanel;

/// Shows the recommendations of the pinned and the selected model variants for one seed and one target category.
/// An image that is dropped on the page becomes the seed.
class ExplorePage : public QWidget {
    Q_OBJECT

public:
    explicit ExplorePage(Session& session);

protected:
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QLayout* makeFooter();
    void openRankDialog();
    void updateFooter();
    void updatePlaceholder();
    void showResults();

    Session& session_;
    ExploreController controller_;
    SeedPicker* seedPicker_;
    VariantPanel* variantPanel_;
    ResultRows* resultRows_;
    SetTab* setTab_;
    MapTab* mapTab_;
    QPushButton* filtersButton_ = nullptr;
    QPushButton* customerButton_ = nullptr;
    QWidget* outdatedNotice_ = nullptr;
};

} // namespace goeswith
