#include "core/util/parallel.h"

#include <omp.h>

#include <algorithm>
#include <atomic>
#include <exception>

namespace goeswith {
namespace {

void runOnThreads(int threadCount, std::size_t count, const std::function<void(std::size_t)>& task) {
    if (count == 1) {
        task(0);
        return;
    }
    std::exception_ptr firstException;
    std::atomic<bool> hasFailed = false;
#pragma omp parallel for schedule(dynamic) num_threads(threadCount)
    for (std::size_t index = 0; index < count; ++index) {
        try {
            if (!hasFailed) {
                task(index);
            }
        } catch (...) {
            if (!hasFailed.exchange(true)) {
                firstException = std::current_exception();
            }
        }
    }
    if (firstException) {
        std::rethrow_exception(firstException);
    }
}

} // namespace

void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task) {
    runOnThreads(omp_get_max_threads(), count, task);
}

void parallelForChunks(std::size_t count, std::size_t chunkSize,
                       const std::function<void(std::size_t, std::size_t)>& task) {
    parallelFor((count + chunkSize - 1) / chunkSize,
                [&](std::size_t chunk) { task(chunk * chunkSize, std::min(count, (chunk + 1) * chunkSize)); });
}

void runConcurrently(std::size_t count, const std::function<void(std::size_t)>& task) {
    runOnThreads(static_cast<int>(count), count, task);
}

} // namespace goeswith
