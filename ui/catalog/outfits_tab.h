#pragma once

#include "ui/catalog/outfits_controller.h"

#include <QWidget>

class QLabel;

namespace goeswith {

class TableView;

/// Lists the stored outfits, and builds one from items that the user clicks or drags.
class OutfitsTab : public QWidget {
    Q_OBJECT

public:
    explicit OutfitsTab(Session& session);

private:
    void showOutfits();

    OutfitsController controller_;
    QLabel* countLabel_;
    TableView* outfitTable_;
};

} // namespace goeswith
