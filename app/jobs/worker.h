#pragma once

#include "app/jobs/job.h"
#include "core/util/progress.h"

#include <filesystem>

namespace goeswith {

/// Performs `request` on the workspace in `directory`, in the calling process. Throws what the service throws.
JobResult executeJob(const std::filesystem::path& directory, const JobRequest& request,
                     const ProgressCallbacks& callbacks);

/// The main function of the worker process: reads one request from stdin, executes it, and writes its events to stdout
/// (see worker_protocol.h). Exits with status 0 on success, and with status 1 on an error or as soon as stdin closes.
[[noreturn]] void runWorker(const std::filesystem::path& directory);

} // namespace goeswith
