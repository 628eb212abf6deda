#pragma once

#include "app/jobs/job_queue.h"

#include <QStatusBar>

class QLabel;
class QProgressBar;
class QPushButton;

namespace goeswith {

/// The status bar, which shows the running job's progress and buttons to cancel jobs.
class JobBar : public QStatusBar {
    Q_OBJECT

public:
    explicit JobBar(JobQueue& queue);

private:
    QString formatStatus() const;
    void refresh();

    JobQueue& queue_;
    QLabel* statusLabel_;
    QProgressBar* progressBar_;
    QPushButton* cancelButton_;
    QPushButton* cancelAllButton_;
};

} // namespace goeswith
