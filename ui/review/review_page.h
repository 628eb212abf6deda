#pragma once

#include "ui/review/review_controller.h"

#include <QWidget>

class QLabel;
class QProgressBar;
class QPushButton;
class QStackedWidget;

namespace goeswith {

class EmptyState;
class OverviewTab;
class ReviewQueue;

/// The page on which a merchandiser reviews the published lists: the queue, its overview, the backtest and the rules.
class ReviewPage : public QWidget {
    Q_OBJECT

public:
    explicit ReviewPage(Session& session);

Q_SIGNALS:
    /// The user asks to export the lists of `run`.
    void exportRequested(const goeswith::Run& run);

protected:
    void showEvent(QShowEvent* event) override;

private:
    QWidget* makeActionBar();
    void showState();
    void showReview();
    void showProgress();

    ReviewController controller_;
    QLabel* progressLabel_;
    QProgressBar* progressBar_;
    QPushButton* fetchButton_;
    QWidget* actionBar_ = nullptr;
    /// The placeholder, then the tabs.
    QStackedWidget* stack_;
    EmptyState* placeholder_;
    ReviewQueue* queue_;
    OverviewTab* overviewTab_;
};

} // namespace goeswith
