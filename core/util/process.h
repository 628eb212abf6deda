#pragma once

namespace goeswith {

/// Ends the process with `exitStatus` from any thread. Runs no destructor or exit handler and flushes no stream.
[[noreturn]] void exitImmediately(int exitStatus);

} // namespace goeswith
