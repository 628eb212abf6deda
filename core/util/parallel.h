#pragma once

#include <cstddef>
#include <functional>

namespace goeswith {

/// Calls `task(index)` for every index in [0, `count`) on all cores, and rethrows the first exception.
/// OpenMP regions nested in `task` run single-threaded.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& task);

/// Like `parallelFor`, but calls `task(begin, end)` for consecutive ranges of at most `chunkSize` indices.
void parallelForChunks(std::size_t count, std::size_t chunkSize,
                       const std::function<void(std::size_t, std::size_t)>& task);

/// Like `parallelFor`, but with `count` threads, so that a few long tasks share a smaller number of cores evenly.
void runConcurrently(std::size_t count, const std::function<void(std::size_t)>& task);

} // namespace goeswith
