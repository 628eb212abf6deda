#pragma once

#include "ui/explore/explore_controller.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QListWidget;

namespace goeswith {

class PhotoTile;

/// Shows Explore's seed, and a chip for the published list and for each target category.
class SeedHeader : public QWidget {
    Q_OBJECT

public:
    explicit SeedHeader(ExploreController& controller);

private:
    void showSeed();
    void populateChips();
    void showTarget();

    ExploreController& controller_;
    PhotoTile* photoTile_;
    QLabel* titleLabel_;
    QLabel* detailsLabel_;
    /// Visible only for an image from outside the catalog.
    QComboBox* categorySelector_;
    QListWidget* chips_;
};

} // namespace goeswith
