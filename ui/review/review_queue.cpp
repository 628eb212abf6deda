#include "ui/review/review_queue.h"

#include "app/services/recommendation/recommendation_text.h"
#include "ui/common/card_menu.h"
#include "ui/common/card_view.h"
#include "ui/common/category_text.h"
#include "ui/common/explanation_view.h"
#include "ui/common/find_dialog.h"
#include "ui/common/photo_tile.h"
#include "ui/common/widget_factory.h"

namespace goeswith {
namespace {

constexpr auto reviewedBadge = "✓";

Card makeEntryCard(const Review::Entry& entry) {
    Card card{.item = entry.item};
    card.setExplanation(entry.explanation);
    if (entry.isHandPicked && entry.action != RuleAction::Pin) {
        card.badge = ReviewQueue::tr("hand-picked");
        return card;
    }
    card.setActionBadge(entry.action);
    if (entry.isLive && card.badge.isEmpty()) {
        card.badge = ReviewQueue::tr("in the shop");
    }
    return card;
}

} // namespace

ReviewQueue::ReviewQueue(Session& session)
    : controller_(session), photoTile_(new PhotoTile(session.getThumbnails(), {246, 280})),
      titleLabel_(makeLabel({}, "heading")), detailsLabel_(makeNoteLabel()),
      queueView_(new CardView(session.getThumbnails(), CardView::Mode::Tiles, "reviewQueue")),
      entryView_(new CardView(session.getThumbnails(), CardView::Mode::FourByTwo, "reviewCards")),
      explanationView_(new ExplanationView(session)) {
    titleLabel_->setObjectName("reviewTitle");
    titleLabel_->setMinimumWidth(1);
    queueView_->setAccessibleName(tr("The products to review"));
    entryView_->setAccessibleName(tr("The product's suggestions"));
    QWidget* seedPanel =
        wrapLayout(makeColumn({photoTile_, titleLabel_, detailsLabel_,
                               makeLabel(tr("QUEUE: NEW AND BEST-SELLING FIRST"), "section"), queueView_}));
    seedPanel->layout()->setSpacing(3);
    seedPanel->setFixedWidth(256);
    explanationView_->setFixedWidth(256);
    setLayout(makeColumn({makeRow({seedPanel, entryView_, explanationView_}), makeActionRow()}));
    setFocusProxy(entryView_);
    installCardMenu(*entryView_, session, [this] { return controller_.getSeedItem(); });

    connect(queueView_, &CardView::itemActivated, &controller_, &ReviewQueueController::selectSeed);
    connect(entryView_, &CardView::rowHighlighted, this, [this](int row) {
        const Review::Entry& entry = controller_.getEntries().at(row);
        explanationView_->showItemExplanation(entry.item, entry.explanation);
        controller_.setCurrentIndex(row);
    });
    connect(&controller_, &ReviewQueueController::reviewChanged, this, &ReviewQueue::showQueue);
    connect(&controller_, &ReviewQueueController::seedChanged, this, &ReviewQueue::showSeed);
    connect(&controller_, &ReviewQueueController::loadStarted, this, &ReviewQueue::updateNearbyBadges);
    connect(&controller_, &ReviewQueueController::entriesChanged, this, &ReviewQueue::showEntries);
}

QLayout* ReviewQueue::makeActionRow() {
    const auto makeActionButton = [this](const QString& caption, const char* objectName, Qt::Key key,
                                         const std::function<void()>& action, const char* role = "") {
        QPushButton* button = makeShortcutButton(
            caption, objectName, key, [this, action] { controller_.runWhenLoaded(action); }, this, role);
        button->setFocusPolicy(Qt::TabFocus);
        return button;
    };
    return makeRow(
        {makeActionButton(tr("Back"), "previous", Qt::Key_B, [this] { controller_.selectPreviousSeed(); }),
         makeActionButton(tr("Skip"), "next", Qt::Key_N, [this] { controller_.selectNextSeed(); }), 1,
         makeActionButton(tr("Approve"), "approve", Qt::Key_A,
                          [this] { controller_.applyAction(RuleAction::Approve); }),
         makeActionButton(tr("Reject"), "reject", Qt::Key_X, [this] { controller_.applyAction(RuleAction::Reject); }),
         makeActionButton(tr("Pin"), "pinLink", Qt::Key_P, [this] { controller_.applyAction(RuleAction::Pin); }),
         makeActionButton(tr("Hide everywhere"), "hideItem", Qt::Key_H,
                          [this] { controller_.applyAction(RuleAction::Hide); }),
         makeActionButton(tr("Find another"), "findItem", Qt::Key_F, [this] { openRankDialog(); }), 1,
         makeActionButton(
             tr("Approve the rest"), "approveRest", Qt::Key_Return, [this] { controller_.approveRemaining(); },
             "primary")});
}

void ReviewQueue::openRankDialog() {
    const auto describeItem = [review = controller_.getReview(), seedItem = controller_.getSeedItem()](ItemIndex item) {
        return describeItemRank(review->explainAbsence(seedItem, item));
    };
    openFindDialog(controller_.getSession(),
                   {.title = tr("Why is an item not here?"),
                    .describeItem = describeItem,
                    .acceptCaption = tr("Pin it"),
                    .onAccepted = [this](ItemIndex item) { controller_.pinItem(item); }},
                   this);
}

void ReviewQueue::showQueue() {
    entryView_->getModel().setCards(nullptr, {});
    const auto& review = controller_.getReview();
    if (!review) {
        return;
    }
    const auto rules = review->getContext()->getRules();
    std::vector<Card> cards = makeCards(review->getQueue());
    for (Card& card : cards) {
        card.isBadgePositive = isReviewed(*rules, card.item);
        card.badge = card.isBadgePositive ? reviewedBadge : "";
    }
    queueView_->getModel().setCards(review->getContext(), std::move(cards));
}

void ReviewQueue::showSeed() {
    const WorkspaceData& workspace = controller_.getReview()->getContext()->getData();
    const Item& item = workspace.getCatalog()[controller_.getSeedItem()];
    const int salesCount = workspace.getPurchases().getSalesCount(controller_.getSeedItem());
    QStringList details{abbreviateCategory(item.category), formatPrice(item),
                        salesCount == 0 ? tr("new, not sold yet") : tr("in %Ln orders or sets", nullptr, salesCount)};
    details.removeAll("");
    photoTile_->setItem(item);
    titleLabel_->setText(formatTitle(item));
    detailsLabel_->setText(details.join("  ·  "));
    queueView_->setCurrentRow(static_cast<int>(controller_.getPosition()));
    queueView_->scrollTo(queueView_->currentIndex(), QAbstractItemView::PositionAtTop);
    entryView_->setFocus();
}

void ReviewQueue::updateNearbyBadges() {
    // The queue may be very long, so only the tiles around the current one are updated.
    constexpr int radius = 9;
    const std::vector<ItemIndex>& queue = controller_.getReview()->getQueue();
    const auto rules = controller_.getReview()->getContext()->getRules();
    const auto position = static_cast<int>(controller_.getPosition());
    for (int row = std::max(0, position - radius); row < std::min(position + radius, static_cast<int>(queue.size()));
         ++row) {
        const bool hasDecision = isReviewed(*rules, queue[row]);
        queueView_->getModel().setBadge(row, hasDecision ? reviewedBadge : "", hasDecision);
    }
}

void ReviewQueue::showEntries() {
    const int currentIndex = controller_.getCurrentIndex();
    std::vector<Card> cards;
    std::ranges::transform(controller_.getEntries(), std::back_inserter(cards), makeEntryCard);
    entryView_->getModel().setCards(controller_.getReview()->getContext(), std::move(cards));
    explanationView_->clear();
    entryView_->setCurrentRow(currentIndex);
}

} // namespace goeswith
