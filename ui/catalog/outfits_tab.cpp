#include "ui/catalog/outfits_tab.h"

#include "ui/common/card_view.h"
#include "ui/common/seed_picker.h"
#include "ui/common/table_view.h"
#include "ui/common/widget_factory.h"

namespace goeswith {

OutfitsTab::OutfitsTab(Session& session)
    : controller_(session), countLabel_(makeLabel({}, "section")), outfitTable_(new TableView("outfits")) {
    auto* picker = new SeedPicker(session, SeedPicker::Mode::AnyItem);
    picker->setFixedWidth(510);
    auto* draftView = new CardView(session.getThumbnails(), CardView::Mode::Strip, "outfit");
    draftView->enableDrops(tr("Drag photos here that go together, or click them"));
    QPushButton* saveButton =
        makeButton(tr("Save the outfit"), "saveOutfit", [this] { controller_.saveDraft(); }, "primary");
    QPushButton* newButton = makeButton(tr("Start another"), "newOutfit", [this] { controller_.setDraft({}); });
    QPushButton* removeButton =
        makeButton(tr("Remove the outfit"), "removeOutfit", [this] { controller_.removeOutfit(); });
    QBoxLayout* layout = makeRow({picker, makeColumn({draftView, makeRow({saveButton, newButton, 1, removeButton}),
                                                      countLabel_, outfitTable_})});
    layout->setSpacing(16);
    setLayout(layout);

    controller_.trackVisibility(*this);
    connect(picker, &SeedPicker::itemSelected, &controller_, &OutfitsController::toggleItem);
    connect(draftView, &CardView::itemActivated, &controller_, &OutfitsController::toggleItem);
    connect(draftView, &CardView::itemDropped, &controller_, &OutfitsController::addItem);
    connect(outfitTable_, &TableView::cellActivated, this,
            [this](int row) { controller_.setDraft(controller_.getOutfits().at(row)); });
    connect(&controller_, &OutfitsController::draftChanged, this, [this, draftView] {
        draftView->getModel().setCards(controller_.getContext(), makeCards(controller_.getDraft().items));
    });
    connect(&controller_, &OutfitsController::outfitsChanged, this, &OutfitsTab::showOutfits);
}

void OutfitsTab::showOutfits() {
    const std::vector<Outfit>& outfits = controller_.getOutfits();
    const auto outfitCount = static_cast<int>(outfits.size());
    countLabel_->setText(tr("%Ln OUTFITS: CLICK ONE TO CHANGE IT", nullptr, outfitCount));
    outfitTable_->setTable({tr("Items")}, outfitCount, [context = controller_.getContext(), outfits](int row, int) {
        QStringList titles;
        for (const ItemIndex item : outfits[row].items) {
            titles << formatTitle(context->getCatalog()[item]);
        }
        return titles.join("  +  ");
    });
}

} // namespace goeswith
