#pragma once

#include "core/training/model_definition.h"
#include "core/util/random.h"

#include <format>

namespace goeswith {

/// The stored record of a finished training.
struct Run {
    std::int64_t id = 0;
    std::string name;
    std::string note;
    TrainingConfig config;
    /// The `CatalogSnapshot::computeFingerprint` of its training data.
    std::string dataFingerprint;
    /// Hashes of its image features, and of the approvals and rejections that it trained on. Each is empty if there
    /// were none, or if the run predates format 4.
    std::string featureFingerprint;
    std::string decisionFingerprint;
    /// The SHA-256 of its model file.
    std::string checksum;
    std::optional<double> validationNdcg;
    int epochCount = 0;
    double durationSeconds = 0;
    /// In UTC.
    std::string finishTime;

    /// Combines the three fingerprints.
    std::string getFingerprint() const {
        const std::string suffix = featureFingerprint + decisionFingerprint;
        return suffix.empty() ? dataFingerprint : std::format("{:016x}", computeStableHash(dataFingerprint + suffix));
    }
};

} // namespace goeswith
