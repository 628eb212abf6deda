#pragma once

#include "app/workspace/feature_provider.h"

namespace goeswith {

/// Why a run has no valid test score.
struct ScoringProblem {
    enum class Kind {
        /// The run was trained on all labels, including the test labels.
        Refitted,
        /// The run holds out customers' interactions, and held-out items are required.
        CustomerProtocol,
        /// The data, the features or the split differ from those at training, and current ones are required.
        OutdatedData,
        /// The run's split is by time, and has moved because the data changed.
        TimeSplitChanged,
        /// The item `itemId` was used for training or validation, and is now a test item.
        TestItemLeaked
    };

    Kind kind = Kind::Refitted;
    std::string itemId = {};
};

/// Conditions beyond the basic one, which is that the run has not been trained on its test data.
struct ScoringRequirements {
    /// The run must be scored on held-out items, not on customers.
    bool requiresItemProtocol = false;
    /// The run must satisfy `WorkspaceData::isCurrent`, so that its score is comparable with those of other runs.
    bool requiresCurrentData = false;
    /// If not null, the run must also have been trained on this provider's image features. The check loads them.
    const FeatureProvider* featureProvider = nullptr;
};

/// The requirements for showing runs side by side on the test items.
inline constexpr ScoringRequirements comparisonRequirements{.requiresItemProtocol = true, .requiresCurrentData = true};

/// Decides whether `run` can be scored on `data`; returns nullopt if it can. It reads the model file only if the data
/// has changed and `requirements.requiresCurrentData` is false.
std::optional<ScoringProblem> findScoringProblem(const WorkspaceData& data, const Run& run,
                                                 const ScoringRequirements& requirements = {});

/// Throws InputError if `findScoringProblem` finds a problem.
void validateScorable(const WorkspaceData& data, const Run& run, const ScoringRequirements& requirements = {});

} // namespace goeswith
