#pragma once

#include "app/jobs/job_queue.h"

namespace goeswith {

/// Returns the running job's stage and remaining time, such as "Training, about 40 s left".
/// With `includesTitle`, the job's title precedes it, and `queue` must not be empty.
QString formatJobProgress(const JobQueue& queue, bool includesTitle = false);

} // namespace goeswith
