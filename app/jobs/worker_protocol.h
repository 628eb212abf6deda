#pragma once

#include "app/jobs/job.h"
#include "core/util/progress.h"

/// @file
/// The messages between the `JobQueue` and a worker process. Each message is one line of JSON: a request on the
/// worker's stdin, then any number of events on its stdout, of which the last is a `JobResult` or a `JobError`.

namespace goeswith {

struct ProgressEvent {
    std::string stage;
    /// The completed fraction of `stage`, from 0 to 1.
    double fraction = 0;
};

struct JobError {
    std::string message;
    JobFailure failure = JobFailure::Other;
};

using WorkerEvent = std::variant<ProgressEvent, CurvePoint, JobResult, JobError>;

/// Returns the identifier of the request's type in the protocol and in the log, such as "train".
const char* getActionName(const JobRequest& request);

/// Returns one line, with its line feed.
std::string encodeRequest(const JobRequest& request);
/// Throws if `line` is not an encoded request.
JobRequest decodeRequest(std::string_view line);

/// Returns one line, with its line feed. Invalid UTF-8 is replaced by U+FFFD.
std::string encodeEvent(const WorkerEvent& event);
/// Returns `std::nullopt` if `line` is not an encoded event, since a library may also write to the worker's stdout.
std::optional<WorkerEvent> decodeEvent(std::string_view line);

} // namespace goeswith
