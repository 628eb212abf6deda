#pragma once

#include "core/util/json.h"
#include "core/util/progress.h"

#include <chrono>
#include <map>
#include <set>

namespace goeswith {

struct DownloadLimits {
    /// The maximum duration of one attempt.
    std::chrono::milliseconds timeout = std::chrono::seconds(60);
    /// The maximum size of one image.
    std::int64_t maxByteCount = 25 << 20;
    int maxAttemptCount = 3;
    /// The delay before the second attempt. It doubles for each further attempt. A Retry-After header overrides it.
    std::chrono::milliseconds retryDelay = std::chrono::seconds(1);
    /// If a host's Retry-After exceeds this, its remaining URLs fail without another request.
    std::chrono::milliseconds maxRetryDelay = std::chrono::minutes(2);
};

struct DownloadReport {
    std::size_t downloadedCount = 0;
    /// The error message of each URL that failed.
    std::map<std::string, std::string> failures;
};

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DownloadReport, downloadedCount, failures)

/// Receives the encoded bytes of one downloaded image.
using ImageSink = std::function<void(const std::string& url, std::string_view bytes)>;

/// Downloads `urls` concurrently, and passes each response that decodes as an image to `storeImage` on the calling
/// thread. An exception from `storeImage` stops the downloads and is rethrown.
DownloadReport downloadImages(std::set<std::string> urls, const ImageSink& storeImage,
                              const ProgressCallbacks& callbacks, const DownloadLimits& limits = {});

} // namespace goeswith
