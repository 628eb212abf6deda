#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace goeswith {

/// Simulates `weekCount` weeks of random shop edits, imports, review decisions and exports on `platform`, and returns
/// the number of occurrences of each event type. Throws std::runtime_error at the first violated invariant.
std::map<std::string, std::size_t> simulatePublishing(const std::string& platform, std::uint64_t randomSeed,
                                                      int weekCount);

} // namespace goeswith
