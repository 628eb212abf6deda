#pragma once

#include "core/models/neural/optimizer.h"
#include "core/models/neural/training_data.h"

#include <map>

namespace goeswith {

/// Trains the members of an ensemble in lockstep, each on its own thread and with its own random generator.
class EnsembleTrainer {
public:
    /// Losses are reported, and weights averaged, after each of this many segments of an epoch.
    static constexpr int segmentsPerEpoch = 6;

    /// `inputs` and `rows` must outlive the trainer.
    EnsembleTrainer(const NetworkSpec& spec, const InputShape& shape, std::uint64_t randomSeed,
                    const ModelInputs& inputs, const TrainingRows& rows);

    /// Trains on one segment, and returns the mean of each loss by name. Segments must come in order.
    std::map<std::string, float> trainSegment(int epoch, int segment, float learningRate);

    /// The running average of the weights if `NetworkOptions::useWeightAveraging`, or else the latest weights.
    const Ensemble& getResult() const { return average_ ? *average_ : ensemble_; }

    /// Stores everything that the next epoch depends on, under names that start with `prefix`.
    void saveState(const std::string& prefix, SafetensorsFile& file);
    void loadState(const std::string& prefix, const SafetensorsFile& file);

private:
    struct MemberState {
        std::unique_ptr<Optimizer> optimizer;
        Random random;
        /// The examples of each batch of the current epoch.
        std::vector<std::vector<int>> epochPlan = {};
    };

    /// Returns the mean of each loss.
    std::map<std::string, float> trainMember(std::size_t member, int segment, float learningRate);

    const ModelInputs& inputs_;
    Ensemble ensemble_;
    std::optional<Ensemble> average_;
    BatchSampler sampler_;
    std::vector<MemberState> memberStates_;
};

} // namespace goeswith
