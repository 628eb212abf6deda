#pragma once

#include "ui/review/review_queue_controller.h"

#include <QWidget>

class QLabel;

namespace goeswith {

class CardView;
class ExplanationView;
class PhotoTile;

/// Shows one product at a time with its suggestions, which the user approves, rejects, pins or hides by keyboard.
class ReviewQueue : public QWidget {
    Q_OBJECT

public:
    explicit ReviewQueue(Session& session);

    /// See `ReviewQueueController::setReview`.
    void setReview(std::shared_ptr<const Review> review) { controller_.setReview(std::move(review)); }
    void selectSeed(ItemIndex seedItem) { controller_.selectSeed(seedItem); }

private:
    QLayout* makeActionRow();
    void openRankDialog();
    void showQueue();
    void showSeed();
    void updateNearbyBadges();
    void showEntries();

    ReviewQueueController controller_;
    PhotoTile* photoTile_;
    QLabel* titleLabel_;
    QLabel* detailsLabel_;
    CardView* queueView_;
    CardView* entryView_;
    ExplanationView* explanationView_;
};

} // namespace goeswith
