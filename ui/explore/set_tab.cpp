#include "ui/explore/set_tab.h"

#include "ui/common/card_view.h"
#include "ui/common/find_dialog.h"
#include "ui/common/widget_factory.h"

#include <QDoubleSpinBox>

namespace goeswith {

SetTab::SetTab(Session& session)
    : controller_(session), summaryLabel_(makeNoteLabel()),
      cardView_(new CardView(session.getThumbnails(), CardView::Mode::Grid, "set")) {
    summaryLabel_->setObjectName("setTotal");
    QDoubleSpinBox* budgetBox = makeAmountBox(tr("Budget for the whole set"), "budget", tr("none"));
    QPushButton* lockButton =
        makeShortcutButton(tr("Lock"), "lock", Qt::Key_L, [this] { controller_.toggleLock(getCurrentItem()); }, this);
    QPushButton* swapButton =
        makeShortcutButton(tr("Swap"), "swap", Qt::Key_S, [this] { controller_.replaceItem(getCurrentItem()); }, this);
    QPushButton* addButton = makeButton(tr("Add a product…"), "addToSet", [this, &session] {
        openFindDialog(session,
                       {.title = tr("Add a product to the set"),
                        .acceptCaption = tr("Add it"),
                        .onAccepted = [this](ItemIndex item) { controller_.addItem(item); }},
                       this);
    });
    setLayout(makeColumn({makeRow({lockButton, swapButton, addButton, 1, makeLabel(tr("Budget"), "quiet"), budgetBox}),
                          summaryLabel_, cardView_}));

    controller_.trackVisibility(*this);
    connect(budgetBox, &QDoubleSpinBox::valueChanged, &controller_, &SetController::setBudget);
    connect(&controller_, &SetController::setChanged, this, &SetTab::showSet);
}

ItemIndex SetTab::getCurrentItem() const {
    const Card* card = cardView_->getCurrentCard();
    return card != nullptr ? card->item : controller_.getSeedItem();
}

void SetTab::showSet() {
    if (!controller_.hasModel() || controller_.getSeedItem() == noItem) {
        cardView_->getModel().setCards(nullptr, {});
        summaryLabel_->setText(controller_.hasModel() ? tr("Choose a seed from the catalog.")
                                                      : tr("Train the chosen model first."));
        return;
    }
    std::vector<Card> cards{{.item = controller_.getSeedItem(), .badge = tr("seed")}};
    QStringList emptyCategories;
    for (const SetController::Slot& slot : controller_.getSlots()) {
        if (slot.item == noItem) {
            emptyCategories << toQString(controller_.getCatalog().getCategoryName(slot.category));
        } else {
            cards.push_back({.item = slot.item, .badge = slot.isLocked ? tr("locked") : ""});
        }
    }
    const int currentRow = cardView_->currentIndex().row();
    cardView_->getModel().setCards(controller_.getContext(), std::move(cards));
    cardView_->setCurrentRow(std::max(currentRow, 1));

    QStringList sentences;
    if (controller_.getSlots().empty()) {
        sentences << tr("No category is known to go with this seed's.");
    }
    if (const double total = controller_.computeTotalPrice(); total > 0) {
        sentences << tr("The set costs %1.").arg(QLocale().toString(total, 'f', 2));
    }
    if (!emptyCategories.isEmpty()) {
        sentences << tr("The budget or the rules leave nothing in: %1.").arg(emptyCategories.join(", "));
    }
    summaryLabel_->setText(sentences.join(' '));
}

} // namespace goeswith
