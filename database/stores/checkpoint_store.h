#pragma once

#include "core/training/checkpoints.h"
#include "database/stores/workspace.h"

#include <chrono>

namespace goeswith {

/// Stores the checkpoints of one training in the workspace's cache. A corrupt checkpoint is treated as missing.
class CheckpointStore {
public:
    /// The data `fingerprint`, `imageFingerprint` and `configKey` identify the training. Deletes the checkpoints of all
    /// other data fingerprints.
    CheckpointStore(const Workspace& workspace, const std::string& fingerprint, const std::string& imageFingerprint,
                    const std::string& configKey);

    /// The callbacks must not outlive this object.
    Checkpoints getCheckpoints();
    /// Deletes this training's checkpoints, but not those that it shares with others.
    void clear() const;

private:
    Path directory_;
    std::chrono::steady_clock::time_point nextSaveTime_;
};

/// The environment variable for the interval between checkpoints, in seconds (default 10). Unless it is 0, the interval
/// is at least 20 times the duration of the last save.
inline constexpr auto checkpointIntervalVariable = "GOESWITH_CHECKPOINT_SECONDS";

} // namespace goeswith
