#include "ui/shell/job_bar.h"

#include "ui/common/empty_state.h"
#include "ui/common/job_progress_text.h"
#include "ui/common/widget_factory.h"

namespace goeswith {

JobBar::JobBar(JobQueue& queue)
    : queue_(queue), statusLabel_(makeLabel({}, "quiet")), progressBar_(new QProgressBar),
      cancelButton_(makeButton(
          tr("Cancel"), "cancel", [&queue] { queue.cancel(); }, "link")),
      cancelAllButton_(makeButton(tr("Cancel all"), "cancelAll", [&queue] { queue.cancelAll(); }, "link")) {
    statusLabel_->setObjectName("jobStatus");
    statusLabel_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    statusLabel_->setIndent(8);
    progressBar_->setFixedWidth(160);
    setSizeGripEnabled(false);
    setFixedHeight(28);
    addWidget(statusLabel_, 1);
    addPermanentWidget(progressBar_);
    addPermanentWidget(cancelButton_);
    addPermanentWidget(cancelAllButton_);
    connect(&queue, &JobQueue::queueChanged, this, &JobBar::refresh);
    connect(&queue, &JobQueue::progressChanged, this, &JobBar::refresh);
    refresh();
}

QString JobBar::formatStatus() const {
    const int jobCount = static_cast<int>(queue_.getJobs().size());
    if (jobCount == 0) {
        return tr("No job is running");
    }
    const QString progress = formatJobProgress(queue_, true);
    return jobCount == 1 ? progress : progress + "  ·  " + tr("%n more queued", nullptr, jobCount - 1);
}

void JobBar::refresh() {
    const std::size_t jobCount = queue_.getJobs().size();
    statusLabel_->setText(formatStatus());
    setProgressFraction(*progressBar_, queue_.getProgress().fraction);
    progressBar_->setVisible(jobCount > 0);
    cancelButton_->setVisible(jobCount > 0);
    cancelAllButton_->setVisible(jobCount > 1);
}

} // namespace goeswith
