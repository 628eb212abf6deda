#include "ui/explore/result_rows.h"

#include "core/report/report.h"
#include "ui/common/card_menu.h"
#include "ui/common/card_view.h"
#include "ui/common/empty_state.h"
#include "ui/common/widget_factory.h"

namespace goeswith {

ResultRows::ResultRows(Session& session)
    : session_(session), stripLayout_(makeColumn({})),
      grid_(new CardView(session.getThumbnails(), CardView::Mode::Grid, "suggestions")), placeholder_(new EmptyState),
      remarkLabel_(makeNoteLabel()) {
    remarkLabel_->setObjectName("remark");
    remarkLabel_->setAlignment(Qt::AlignCenter);
    QBoxLayout* layout = makeColumn({stripLayout_, grid_, placeholder_, remarkLabel_, 0});
    layout->setStretchFactor(grid_, 1);
    layout->setStretchFactor(placeholder_, 1);
    layout->setStretchFactor(remarkLabel_, 1);
    layout->setSpacing(0);
    setWidget(wrapLayout(layout));
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connectCardView(*grid_);
}

void ResultRows::connectCardView(CardView& view) {
    installCardMenu(view, session_, [this] { return session_.getNavigator().getSeedItem(); });
    connect(&view, &CardView::itemActivated, &session_.getNavigator(), &Navigator::seedRequested);
}

ResultRows::Strip ResultRows::addStrip(std::size_t index) {
    QLabel* colorDot = makeLabel();
    colorDot->setFixedSize(10, 10);
    colorDot->setStyleSheet("border-radius: 5px; background: " + QColor(getSeriesColor(index)).name());
    QLabel* heading = makeLabel({}, "heading");
    heading->setMinimumWidth(1);
    auto* cardView = new CardView(session_.getThumbnails(), CardView::Mode::Strip, "strip");
    connectCardView(*cardView);
    QPushButton* unpinButton =
        makeButton(tr("Unpin"), "unpin", [this, index] { Q_EMIT unpinRequested(index); }, "link");
    QBoxLayout* layout = makeColumn({makeRow({colorDot, heading, 1, unpinButton}), cardView});
    layout->setSpacing(2);
    QWidget* container = wrapLayout(layout);
    stripLayout_->addWidget(container);
    return {.container = container, .heading = heading, .unpinButton = unpinButton, .cardView = cardView};
}

void ResultRows::showStrip(std::size_t index, const ResultRow& row, bool isPinned) {
    if (index == strips_.size()) {
        strips_.push_back(addStrip(index));
    }
    const Strip& strip = strips_[index];
    strip.container->show();
    strip.heading->setText(row.remark.isEmpty() ? row.runName : tr("%1: %2").arg(row.runName, row.remark));
    strip.unpinButton->setVisible(isPinned);
    strip.cardView->getModel().setCards(session_.getContext(), row.cards);
    strip.cardView->scrollToTop();
}

void ResultRows::setResults(const ExploreResults& results) {
    std::size_t stripCount = 0;
    for (const ResultRow& row : results.pinnedRows) {
        showStrip(stripCount++, row, true);
    }
    if (results.currentRow && stripCount > 0) {
        showStrip(stripCount++, *results.currentRow, false);
    }
    for (std::size_t index = stripCount; index < strips_.size(); ++index) {
        strips_[index].container->hide();
    }

    const ResultRow* gridRow = results.currentRow && stripCount == 0 ? &*results.currentRow : nullptr;
    const bool isEmptyList = gridRow != nullptr && gridRow->cards.empty();
    grid_->getModel().setCards(session_.getContext(), gridRow != nullptr ? gridRow->cards : std::vector<Card>());
    grid_->scrollToTop();
    grid_->setVisible(gridRow != nullptr && !isEmptyList);
    remarkLabel_->setText(isEmptyList ? gridRow->remark : "");
    remarkLabel_->setVisible(isEmptyList);
    placeholder_->setVisible(!results.currentRow);
}

} // namespace goeswith
