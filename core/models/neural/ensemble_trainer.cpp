#include "core/models/neural/ensemble_trainer.h"

#include "core/util/parallel.h"

namespace goeswith {
namespace {

/// The minimum weight of the latest parameters in each update of the running average.
constexpr float minAveragingWeight = 0.25F;

/// Flushes denormals to zero on this thread. Weight decay produces them, and they slow a step several times.
class FlushDenormalGuard {
public:
    FlushDenormalGuard() { at::globalContext().setFlushDenormal(true); }
    ~FlushDenormalGuard() { at::globalContext().setFlushDenormal(false); }
};

} // namespace

EnsembleTrainer::EnsembleTrainer(const NetworkSpec& spec, const InputShape& shape, std::uint64_t randomSeed,
                                 const ModelInputs& inputs, const TrainingRows& rows)
    : inputs_(inputs), ensemble_(spec, shape, randomSeed),
      sampler_(rows.complements, std::span(inputs.categories).first(rows.trainingRowCount), rows.warmSlots,
               ensemble_.getMember(0).getSamplingOptions(), rows.rejectedPairs) {
    for (std::size_t member = 0; member < ensemble_.size(); ++member) {
        memberStates_.push_back({.optimizer = std::make_unique<Optimizer>(ensemble_.getMember(member), spec.options),
                                 .random = Random(computeStableHash(std::to_string(member), randomSeed))});
    }
    if (spec.options.useWeightAveraging) {
        average_.emplace(spec, shape, randomSeed);
    }
}

std::map<std::string, float> EnsembleTrainer::trainMember(std::size_t member, int segment, float learningRate) {
    const FlushDenormalGuard flushDenormals;
    MemberState& state = memberStates_[member];
    if (segment == 0) {
        state.epochPlan = sampler_.planEpoch(state.random);
    }
    const std::size_t begin = segment * state.epochPlan.size() / segmentsPerEpoch;
    const std::size_t end = (segment + 1) * state.epochPlan.size() / segmentsPerEpoch;
    std::map<std::string, float> meanLosses;
    for (std::size_t step = begin; step < end; ++step) {
        const Batch batch = sampler_.sampleBatch(state.epochPlan[step], state.random);
        Tensor totalLoss = at::zeros({});
        for (const LossTerm& loss : ensemble_.getMember(member).computeLosses(inputs_, batch, state.random)) {
            meanLosses[loss.name] += loss.value.item<float>() / static_cast<float>(end - begin);
            totalLoss = totalLoss + loss.weight * loss.value;
        }
        state.optimizer->step(totalLoss, learningRate);
    }
    return meanLosses;
}

std::map<std::string, float> EnsembleTrainer::trainSegment(int epoch, int segment, float learningRate) {
    const float averagingWeight =
        std::max(minAveragingWeight, 2.0F / static_cast<float>(epoch * segmentsPerEpoch + segment + 2));
    std::vector<std::map<std::string, float>> memberLosses(ensemble_.size());
    runConcurrently(ensemble_.size(), [&](std::size_t member) {
        memberLosses[member] = trainMember(member, segment, learningRate);
        if (average_) {
            updateAverage(average_->getMember(member), ensemble_.getMember(member), averagingWeight);
        }
    });
    std::map<std::string, float> meanLosses;
    for (const auto& [name, value] : memberLosses | std::views::join) {
        meanLosses[name] += value / static_cast<float>(memberLosses.size());
    }
    return meanLosses;
}

void EnsembleTrainer::saveState(const std::string& prefix, SafetensorsFile& file) {
    ensemble_.save(prefix + "learning.", file);
    if (average_) {
        average_->save(prefix + "averaged.", file);
    }
    for (std::size_t member = 0; member < memberStates_.size(); ++member) {
        memberStates_[member].optimizer->save(prefix + "learning." + Ensemble::getMemberPrefix(member), file);
        file.document[prefix + "randoms"].push_back(memberStates_[member].random.getState());
    }
}

void EnsembleTrainer::loadState(const std::string& prefix, const SafetensorsFile& file) {
    ensemble_.load(prefix + "learning.", file);
    if (average_) {
        average_->load(prefix + "averaged.", file);
    }
    for (std::size_t member = 0; member < memberStates_.size(); ++member) {
        memberStates_[member].optimizer->load(prefix + "learning." + Ensemble::getMemberPrefix(member), file);
        memberStates_[member].random.getState() = file.document.at(prefix + "randoms").at(member);
    }
}

} // namespace goeswith
