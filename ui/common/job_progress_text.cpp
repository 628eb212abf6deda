#include "ui/common/job_progress_text.h"

#include "ui/common/text_format.h"

#include <QCoreApplication>

namespace goeswith {

QString formatJobProgress(const JobQueue& queue, bool includesTitle) {
    const JobQueue::Progress& progress = queue.getProgress();
    QString text = progress.stage.isEmpty() ? QCoreApplication::translate("JobProgress", "Starting") : progress.stage;
    if (progress.remainingSeconds >= 0) {
        text = QCoreApplication::translate("JobProgress", "%1, about %2 left")
                   .arg(text, formatDuration(progress.remainingSeconds));
    }
    if (includesTitle && queue.getJobs().front().title != progress.stage) {
        text = queue.getJobs().front().title + "  ·  " + text;
    }
    return text;
}

} // namespace goeswith
