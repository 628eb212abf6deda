#pragma once

#include <string>

namespace goeswith {

/// Throws InputError if `requiredBytes` exceeds the physical memory, RLIMIT_DATA or the cgroup's memory limit.
/// The message starts with `taskName` and ends with the sentence `remedy`.
void checkAvailableMemory(double requiredBytes, const std::string& taskName, const std::string& remedy);

} // namespace goeswith
