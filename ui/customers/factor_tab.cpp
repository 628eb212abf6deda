#include "ui/customers/factor_tab.h"

#include "core/util/strings.h"
#include "ui/common/card_view.h"
#include "ui/common/table_view.h"
#include "ui/common/widget_factory.h"

namespace goeswith {

FactorTab::FactorTab(Session& session)
    : controller_(session), factorTable_(new TableView("factors")),
      nameField_(makeLineEdit(tr("Name this factor"), "factorName")) {
    QBoxLayout* factorLayout = makeColumn({nameField_});
    highPoleView_ = addPoleView(*factorLayout, tr("ONE END"));
    lowPoleView_ = addPoleView(*factorLayout, tr("THE OTHER END"));
    factorLayout->addStretch();
    factorTable_->setFixedWidth(262);
    setLayout(makeRow({factorTable_, factorLayout}));

    controller_.trackVisibility(*this);
    connect(factorTable_, &TableView::rowHighlighted, this, &FactorTab::selectFactor);
    connect(nameField_, &QLineEdit::editingFinished, this, [this] {
        if (nameField_->isModified()) {
            nameField_->setModified(false);
            controller_.renameCurrentFactor(nameField_->text());
        }
    });
    connect(&controller_, &FactorController::factorsLoaded, this, &FactorTab::showFactors);
    connect(&controller_, &FactorController::factorsCleared, this, [this] {
        factorTable_->setTable({});
        highPoleView_.cardView->getModel().setCards(nullptr, {});
        lowPoleView_.cardView->getModel().setCards(nullptr, {});
    });
}

FactorTab::PoleView FactorTab::addPoleView(QBoxLayout& layout, const QString& heading) const {
    const PoleView view{.traitsLabel = makeNoteLabel(),
                        .cardView =
                            new CardView(controller_.getSession().getThumbnails(), CardView::Mode::Strip, "factorEnd")};
    layout.addWidget(makeLabel(heading, "section"));
    layout.addWidget(view.traitsLabel);
    layout.addWidget(view.cardView);
    return view;
}

void FactorTab::showFactors() {
    const std::vector<FactorView>& factors = controller_.getFactors();
    const int currentIndex = controller_.getCurrentIndex();
    factorTable_->setTable({tr("Factor"), tr("Name")}, static_cast<int>(factors.size()),
                           [factors](int row, int column) {
                               return column == 0 ? QString::number(row + 1) : toQString(factors[row].name);
                           });
    nameField_->setEnabled(!factors.empty());
    if (factors.empty()) {
        highPoleView_.traitsLabel->setText(tr("This model has no factors. Choose one such as als-implicit."));
        lowPoleView_.traitsLabel->clear();
    }
    factorTable_->selectRow(currentIndex);
}

void FactorTab::selectFactor(int index) {
    controller_.setCurrentIndex(index);
    const FactorView& factor = controller_.getFactors().at(index);
    nameField_->setText(toQString(factor.name));
    showPole(highPoleView_, factor.summary.highPole);
    showPole(lowPoleView_, factor.summary.lowPole);
}

void FactorTab::showPole(const PoleView& view, const FactorPole& pole) const {
    view.traitsLabel->setText(pole.traits.empty() ? tr("No attribute stands out.")
                                                  : toQString(joinStrings(pole.traits, "   ·   ")));
    view.cardView->getModel().setCards(controller_.getContext(), makeCards(pole.items));
}

} // namespace goeswith
