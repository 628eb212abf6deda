#include "app/services/training/tuning.h"

#include "app/services/training/run_training.h"
#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "core/models/registry/model_registry.h"
#include "core/util/error.h"
#include "core/util/random.h"

#include <format>

namespace goeswith {
namespace {

constexpr int maxSamplingAttemptCount = 1000;
constexpr int changesPerTrial = 2;

std::vector<const Parameter*> listTunableParameters(const TrainingConfig& config, const Json& fixedSettings) {
    std::vector<const Parameter*> parameters;
    for (const Parameter& parameter : findModel(config.modelName).parameters) {
        if (!parameter.searchValues.empty() && !fixedSettings.contains(parameter.key) && parameter.isActive(config)) {
            parameters.push_back(&parameter);
        }
    }
    return parameters;
}

/// Returns a random neighbor of `bestConfig` that is not among `trials`, or nullopt if none is found.
std::optional<TrainingConfig> sampleUntriedConfig(const TrainingConfig& bestConfig,
                                                  const std::vector<const Parameter*>& parameters,
                                                  const std::vector<Run>& trials, Random& random) {
    for (int attempt = 0; attempt < maxSamplingAttemptCount && !parameters.empty(); ++attempt) {
        TrainingConfig config = bestConfig;
        for (int change = 0; change < changesPerTrial; ++change) {
            const Parameter& parameter = *random.sampleElement(parameters);
            config.settings[parameter.key] = random.sampleElement(parameter.searchValues);
        }
        config.settings = findModel(config.modelName).resolveSettings(config.settings);
        if (!std::ranges::contains(trials, config, &Run::config)) {
            return config;
        }
    }
    return std::nullopt;
}

ReportTable makeTrialsTable(std::vector<Run> trials, const std::vector<const Parameter*>& parameters) {
    std::ranges::stable_sort(trials, std::greater{}, &Run::validationNdcg);
    const std::string& modelName = trials.front().config.modelName;
    ReportTable table{.name = "tuning-" + modelName,
                      .title = "Tuning of " + modelName,
                      .note = "The best of many validation scores flatters it; test scores do not.",
                      .header = {"Validation NDCG@10", "Epochs", "Seconds"}};
    std::ranges::transform(parameters, std::back_inserter(table.header), &Parameter::label);
    for (const Run& run : trials) {
        std::vector row{std::format("{:.4f}", run.validationNdcg.value_or(0)), std::to_string(run.epochCount),
                        std::format("{:.1f}", run.durationSeconds)};
        for (const Parameter* parameter : parameters) {
            row.push_back(run.config.settings.at(parameter->key).dump());
        }
        table.rows.push_back(std::move(row));
    }
    return table;
}

} // namespace

TuningResult tuneModel(const WorkspaceContext& context, const std::string& modelName, const Json& fixedSettings,
                       double budgetSeconds, const ProgressCallbacks& callbacks) {
    const WorkspaceData& data = context.getData();
    std::optional<TrainingConfig> config = makeTrainingConfig(data, modelName, fixedSettings);
    const auto parameters = listTunableParameters(*config, fixedSettings);
    // Computes missing image features here, because the trials report no progress.
    context.getFeatureProvider().getDataset(*config, callbacks);
    const std::vector<Run> existingRuns = listRuns(data);
    Random random(0);
    std::vector<Run> trials;
    Run bestRun;
    // The sum of the stored training times, so that a resumed search stops after the same trials.
    double elapsedSeconds = 0;
    while (config && (trials.empty() || elapsedSeconds + elapsedSeconds / trials.size() <= budgetSeconds)) {
        callbacks.onProgress("Tuning " + modelName, elapsedSeconds / budgetSeconds);
        Run run = trials.emplace_back(ensureRun(context, *config, {}));
        if (!run.validationNdcg) {
            throw InputError("Tuning needs validation items that have complements, and this catalog has none.");
        }
        elapsedSeconds += run.durationSeconds;
        if (run.validationNdcg > bestRun.validationNdcg) {
            std::swap(run, bestRun);
        }
        // `run` is now the worse of the two. Its id is 0 after the first trial.
        if (run.id != 0 && !std::ranges::contains(existingRuns, run.id, &Run::id)) {
            deleteRun(data, run);
        }
        config = sampleUntriedConfig(bestRun.config, parameters, trials, random);
    }
    return {.bestRun = bestRun, .trials = makeTrialsTable(trials, parameters)};
}

} // namespace goeswith
