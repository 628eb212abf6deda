#include "core/models/neural/trainer.h"

#include "core/models/neural/ensemble_trainer.h"
#include "core/training/checkpoints.h"
#include "core/util/error.h"
#include "core/util/memory.h"

#include <cmath>
#include <format>

namespace goeswith {
namespace {

constexpr int maxEpochsWithValidation = 100;
constexpr int epochsWithoutValidation = 8;

Checkpoints getCheckpoints(const Dataset& dataset) {
    return dataset.checkpoints != nullptr ? *dataset.checkpoints : Checkpoints();
}

/// Saves and restores a training between epochs. A checkpoint is the best epoch's model file plus the trainer's
/// state and the curve points, under names that start with "state.".
class TrainingCheckpoint {
public:
    TrainingCheckpoint(const Dataset& dataset, const TrainingConfig& config, const ProgressCallbacks& progress)
        : storage_(getCheckpoints(dataset)), name_(config.refit ? "refit" : "held-out"), progress_(progress) {}

    void reportPoint(const CurvePoint& point) { progress_.onCurvePoint(points_.emplace_back(point)); }

    /// Returns the number of completed epochs: 0 if there is no checkpoint.
    int restore(EnsembleTrainer& trainer, TrainingResult& result) {
        auto file = storage_.load(name_);
        if (!file) {
            return 0;
        }
        trainer.loadState(statePrefix, *file);
        const Json state = std::exchange(file->document, Json::object());
        const int completedEpochs = state.at("state.done");
        progress_.onProgress(std::format("Going on after epoch {}", completedEpochs), 0);
        for (const Json& point : state.at("state.points")) {
            reportPoint(point);
        }
        for (const std::string& name : file->getTensorNames()) {
            if (name.starts_with(statePrefix)) {
                file->removeTensor(name);
            }
        }
        result.modelFile = std::move(*file);
        result.epochCount = state.at("state.best");
        if (const Json& ndcg = state.at("state.validation"); !ndcg.is_null()) {
            result.validationNdcg = ndcg.get<double>();
        }
        return completedEpochs;
    }

    void saveIfDue(EnsembleTrainer& trainer, const TrainingResult& result, int completedEpochs) const {
        if (!storage_.isDue()) {
            return;
        }
        SafetensorsFile file = result.modelFile;
        file.document = {{"state.done", completedEpochs},
                         {"state.best", result.epochCount},
                         {"state.points", points_},
                         {"state.validation", result.validationNdcg ? Json(*result.validationNdcg) : Json()}};
        trainer.saveState(statePrefix, file);
        storage_.save(name_, file);
    }

private:
    static constexpr auto statePrefix = "state.";

    Checkpoints storage_;
    std::string name_;
    const ProgressCallbacks& progress_;
    std::vector<CurvePoint> points_;
};

/// Trainings with the same inputs share one fit through the checkpoint storage.
FeaturePipeline fitPipeline(const Dataset& dataset, const NetworkOptions& options, bool isRefit,
                            const TrainingRows& rows) {
    const auto fit = [&] {
        SafetensorsFile file;
        FeaturePipeline(dataset, std::span(rows.items).first(rows.trainingRowCount),
                        {.useImage = options.useImage, .useText = options.useText, .usePca = options.usePca})
            .save(file);
        return file;
    };
    const std::string name = std::format("inputs-{}-{:d}{:d}{:d}{:d}", GOESWITH_VERSION, options.useImage,
                                         options.useText, options.usePca, isRefit);
    return FeaturePipeline(getCheckpoints(dataset).loadOrCreateShared(name, fit));
}

/// Counts the inputs, each member's two vectors per item, and its warm vectors with their optimizer state, average,
/// best copy and checkpoint.
double estimateTrainingBytes(const Dataset& dataset, const NetworkOptions& options) {
    const double itemCount = dataset.getCatalog().size();
    const double imageWidth = dataset.imageFeatures->matrix.getColumnCount();
    const double inputFloats =
        imageWidth + (options.usePca ? std::min(imageWidth, 192.0) : imageWidth) + (options.useText ? 256 : 0);
    const double vectorFloats = options.getMemberCount() * options.embeddingSize * (options.useWarmVectors ? 10 : 2);
    return sizeof(float) * itemCount * (inputFloats + vectorFloats) + 500 * itemCount +
           100.0 * dataset.getPairs().size();
}

} // namespace

TrainingResult trainNetworks(const NetworkSpec& spec, const Dataset& dataset, const TrainingConfig& config,
                             const ProgressCallbacks& progress) {
    const NetworkOptions& options = spec.options;
    checkAvailableMemory(estimateTrainingBytes(dataset, options), "This training",
                         "Lower dimensions, or switch ensemble or warm off.");
    progress.onProgress("Preparing inputs", 0);
    const TrainingRows rows(dataset, config, options.useWarmVectors);
    if (rows.complements.empty()) {
        throw InputError("There is nothing to learn from: no pair or set joins training items of two categories. "
                         "Import pairs or sets, and give the items categories.");
    }
    const FeaturePipeline pipeline = fitPipeline(dataset, options, config.refit, rows);
    const ModelInputs inputs = pipeline.transform(getItemContents(dataset, rows.items));
    const ValidationSet validation(*dataset.snapshot, rows, pipeline, config.refit);
    EnsembleTrainer trainer(spec, getInputShape(pipeline, rows.warmIds.size()), config.randomSeed, inputs, rows);

    const int defaultMaxEpochs = validation.empty() ? epochsWithoutValidation : maxEpochsWithValidation;
    const int maxEpochs = options.maxEpochs > 0 ? options.maxEpochs : defaultMaxEpochs;
    const int earlyStoppingEpochs = validation.empty() ? maxEpochs : options.earlyStoppingEpochs;
    TrainingResult result;
    TrainingCheckpoint checkpoint(dataset, config, progress);
    for (int epoch = checkpoint.restore(trainer, result);
         epoch < std::min(maxEpochs, result.epochCount + earlyStoppingEpochs); ++epoch) {
        // Progress assumes that the current epoch will be the best.
        const int expectedEpochs = std::min(maxEpochs, std::min(epoch, result.epochCount) + 1 + earlyStoppingEpochs);
        for (int segment = 0; segment < EnsembleTrainer::segmentsPerEpoch; ++segment) {
            const double elapsedEpochs = epoch + (segment + 1.0) / EnsembleTrainer::segmentsPerEpoch;
            const float learningRate =
                options.learningRate * std::pow(options.learningRateDecay, static_cast<float>(elapsedEpochs));
            for (const auto& [name, loss] : trainer.trainSegment(epoch, segment, learningRate)) {
                if (!std::isfinite(loss)) {
                    throw std::runtime_error(std::format(
                        "Training diverged in epoch {}: the {} loss is not finite. Lower the learning rate.", epoch + 1,
                        name));
                }
                checkpoint.reportPoint({.series = name, .epoch = elapsedEpochs, .value = loss});
            }
            progress.onProgress("Training", elapsedEpochs / expectedEpochs);
        }
        std::optional<double> ndcg;
        if (!validation.empty()) {
            ndcg = validation.computeNdcg(trainer.getResult(), trainer.getResult().encodeItems(inputs, rows.warmSlots));
            checkpoint.reportPoint({.series = validationSeries, .epoch = epoch + 1.0, .value = *ndcg});
        }
        if (ndcg ? ndcg > result.validationNdcg : epoch + 1 == maxEpochs) {
            result.validationNdcg = ndcg;
            result.epochCount = epoch + 1;
            trainer.getResult().save("", result.modelFile);
        }
        checkpoint.saveIfDue(trainer, result, epoch + 1);
    }
    pipeline.save(result.modelFile);
    result.modelFile.document["warm"] = rows.warmIds;
    return result;
}

} // namespace goeswith
