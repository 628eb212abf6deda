#include "ui/review/review_page.h"

#include "app/reporting/advice_text.h"
#include "ui/common/empty_state.h"
#include "ui/common/model_run_view.h"
#include "ui/common/widget_factory.h"
#include "ui/review/backtest_tab.h"
#include "ui/review/overview_tab.h"
#include "ui/review/review_queue.h"
#include "ui/review/rules_tab.h"

#include <QDoubleSpinBox>
#include <QProgressBar>
#include <QStackedWidget>
#include <QTabWidget>

namespace goeswith {

ReviewPage::ReviewPage(Session& session)
    : controller_(session), progressLabel_(makeLabel({}, "quiet")), progressBar_(new QProgressBar),
      fetchButton_(makeButton({}, "fetchNew", [this] { controller_.fetchImages(); })), stack_(new QStackedWidget),
      placeholder_(new EmptyState), queue_(new ReviewQueue(session)), overviewTab_(new OverviewTab(session)) {
    QTabWidget* tabs = makeTabWidget("reviewTabs", {{queue_, tr("Queue")},
                                                    {overviewTab_, tr("Overview")},
                                                    {new BacktestTab(session), tr("Backtest")},
                                                    {new RulesTab(session), tr("Rules and filters")}});
    stack_->addWidget(placeholder_);
    stack_->addWidget(tabs);
    actionBar_ = makeActionBar();
    QBoxLayout* header = makeRow({makeLabel(tr("Review"), "title"), actionBar_, 0});
    header->setStretchFactor(actionBar_, 1);
    header->setSpacing(16);
    setLayout(makeColumn({header, stack_}));

    controller_.trackVisibility(*this);
    connect(overviewTab_, &OverviewTab::seedSelected, this, [this, tabs](ItemIndex item) {
        tabs->setCurrentWidget(queue_);
        queue_->selectSeed(item);
    });
    connect(&session.getEdits(), &EditController::edited, this, &ReviewPage::showProgress);
    connect(&session.getJobQueue(), &JobQueue::progressChanged, this, &ReviewPage::showState);
    connect(&session.getJobQueue(), &JobQueue::queueChanged, this, &ReviewPage::showState);
    connect(&controller_, &ReviewController::stateChanged, this, &ReviewPage::showState);
    connect(&controller_, &ReviewController::reviewChanged, this, &ReviewPage::showReview);
    connect(&controller_, &ReviewController::loadProgressChanged, this,
            [this](const QString& progress) { placeholder_->showBusy({}, progress, -1); });
    connect(&controller_, &ReviewController::approvalProgressChanged, progressLabel_, &QLabel::setText);
    connect(&controller_, &ReviewController::approvalFinished, this, [this] {
        queue_->setReview(controller_.getReview());
        showProgress();
    });
}

QWidget* ReviewPage::makeActionBar() {
    constexpr double defaultApprovalPercentage = 5;
    progressLabel_->setObjectName("reviewProgress");
    progressBar_->setFixedWidth(140);
    progressBar_->setTextVisible(false);
    QPushButton* trainButton = makeButton(tr("Learn again"), "learnAgain", [this] { controller_.train(); });
    trainButton->setToolTip(
        makeTooltip(tr("Train again, with your approvals and rejections and the newest import. Your decisions stay.")));
    QDoubleSpinBox* thresholdBox = makeAmountBox(
        tr("The least share of a product's orders that a suggestion must be expected in"), "minProbability", {});
    thresholdBox->setRange(0, 100);
    thresholdBox->setDecimals(1);
    thresholdBox->setSuffix("%");
    thresholdBox->setValue(defaultApprovalPercentage);
    QPushButton* approveButton = makeButton(tr("Approve all from"), "approveAll", [this, thresholdBox] {
        controller_.approveAll(static_cast<float>(thresholdBox->value() / 100));
    });
    approveButton->setToolTip(
        makeTooltip(tr("For every product without a verdict, approve the suggestions that are expected in at least "
                       "this share of its orders. Undo takes them all back.")));
    const auto requestExport = [this] { Q_EMIT exportRequested(controller_.getReview()->getLoadedModel()->run); };
    QPushButton* exportButton = makeButton(tr("Export…"), "export", requestExport, "primary");
    return wrapLayout(makeRow(
        {progressBar_, progressLabel_, 1, fetchButton_, trainButton, approveButton, thresholdBox, exportButton}));
}

void ReviewPage::showEvent(QShowEvent*) {
    queue_->setFocus();
}

void ReviewPage::showState() {
    const bool isReady = controller_.getReview() != nullptr;
    stack_->setCurrentIndex(isReady ? 1 : 0);
    actionBar_->setVisible(isReady);
    if (isReady || !controller_.getContext() || !controller_.isActive()) {
        return;
    }
    const ReviewController::State state = controller_.getState();
    if (state == ReviewController::State::Loading) {
        placeholder_->showPrompt({}, tr("Loading the suggestions…"));
        return;
    }
    Session& session = controller_.getSession();
    if (showTrainingProgress(*placeholder_, session, controller_.getTrainingConfig(),
                             tr("Learning what goes together"))) {
        return;
    }
    const QString advice = toQString(describeAdvice(controller_.getContext()->getData().getAdvice()));
    if (state == ReviewController::State::NoTrainingData) {
        placeholder_->showPrompt(tr("Nothing to learn from yet"), advice, tr("Go to Catalog"),
                                 [&session] { Q_EMIT session.getNavigator().pageRequested(Page::Catalog); });
    } else {
        const QString caption =
            controller_.countRemoteImages() > 0 ? tr("Fetch the photos and make suggestions") : tr("Make suggestions");
        placeholder_->showPrompt(tr("Ready to make suggestions"), advice, caption, [this] { controller_.train(); });
    }
}

void ReviewPage::showReview() {
    queue_->setReview(controller_.getReview());
    overviewTab_->setReview(controller_.getReview());
    if (controller_.getReview()) {
        const int remoteImageCount = controller_.countRemoteImages();
        fetchButton_->setText(tr("Fetch %Ln new photos", nullptr, remoteImageCount));
        fetchButton_->setVisible(remoteImageCount > 0);
        showProgress();
    }
}

void ReviewPage::showProgress() {
    const auto& review = controller_.getReview();
    if (!review) {
        return;
    }
    const int reviewedCount = controller_.countReviewedItems();
    const auto productCount = static_cast<int>(review->getQueue().size());
    progressBar_->setRange(0, std::max(1, productCount));
    progressBar_->setValue(reviewedCount);
    progressLabel_->setText(tr("%L1 of %L2 products reviewed").arg(reviewedCount).arg(productCount));
    progressLabel_->setToolTip(
        makeTooltip(tr("The suggestions are those of the run %1").arg(toQString(review->getLoadedModel()->run.name))));
}

} // namespace goeswith
