#include "app/services/training/run_training.h"

#include "app/services/training/link_model_training.h"
#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "app/workspace/link_provider.h"
#include "app/workspace/model_provenance.h"
#include "core/models/registry/model_registry.h"
#include "core/util/error.h"
#include "database/stores/checkpoint_store.h"
#include "database/stores/prepared_store.h"
#include "database/stores/run_store.h"

#include <chrono>
#include <format>

namespace goeswith {
namespace {

/// Returns `baseName`, with a suffix such as " (2)" if a run already has that name.
std::string makeUniqueRunName(const WorkspaceData& data, const std::string& baseName) {
    const std::vector<Run> runs = listRuns(data);
    std::string name = baseName;
    for (int number = 2; std::ranges::contains(runs, name, &Run::name); ++number) {
        name = std::format("{} ({})", baseName, number);
    }
    return name;
}

/// Titles replace image features in a catalog without images. If images are listed and all are unreadable, that
/// fallback would hide an error, so this throws InputError.
void validateImagesReadable(const Dataset& dataset, const TrainingConfig& config) {
    if (!config.usesImages() || dataset.imageFeatures->countItems() > 0) {
        return;
    }
    for (const Item& item : dataset.getCatalog().getItems()) {
        if (!item.image.empty() && !isUrl(item.image)) {
            throw InputError(
                std::format("No photo can be read; the first is {}. Correct the image column, or train with photo=off.",
                            item.image));
        }
    }
}

} // namespace

Run trainRun(const WorkspaceContext& context, const TrainingConfig& config, std::string name,
             const ProgressCallbacks& callbacks) {
    const WorkspaceData& data = context.getData();
    Workspace workspace(data.getDirectory());
    validateRunNameIsUnused(workspace, name);
    if (!isWritable(data.getDirectory())) {
        throw InputError(data.getDirectory().string() +
                         " is read-only, so a run cannot be stored in it. Copy it to a writable directory.");
    }
    Dataset dataset = context.getFeatureProvider().getDataset(config, callbacks);
    Run run;
    run.config = config;
    run.dataFingerprint = data.getFingerprint();
    run.featureFingerprint = context.getFeatureProvider().computeFingerprint(config);
    run.decisionFingerprint = data.computeDecisionFingerprint(config);

    CheckpointStore checkpointStore(
        workspace, run.dataFingerprint,
        Json{config.getBackboneName(), run.featureFingerprint, run.decisionFingerprint}.dump(), Json(config).dump());
    const Checkpoints checkpoints = checkpointStore.getCheckpoints();
    dataset.checkpoints = &checkpoints;
    validateImagesReadable(dataset, config);

    const auto startTime = std::chrono::steady_clock::now();
    std::vector<CurvePoint> curves;
    const ProgressCallbacks recordingCallbacks{
        .onProgress = callbacks.onProgress,
        .onCurvePoint = [&](const CurvePoint& point) { callbacks.onCurvePoint(curves.emplace_back(point)); }};
    const ModelDefinition& definition = findModel(config.modelName);
    TrainingResult result;
    try {
        result = definition.fit(dataset, config, recordingCallbacks);
    } catch (const std::exception&) {
        // Resuming from the checkpoint would reproduce the failure.
        checkpointStore.clear();
        throw;
    }
    recordProvenance(dataset, config, result.modelFile);
    std::optional<SafetensorsFile> prepared;
    if (definition.prepare) {
        callbacks.onProgress("Encoding the catalog", 1);
        prepared = definition.prepare(result.modelFile, dataset, config);
    }
    const bool publishesLinks = config.refit && definition.family == ModelDefinition::Family::Complements;
    if (publishesLinks) {
        const auto network = prepared ? definition.open(*prepared, dataset, config) : nullptr;
        trainLinkModel(dataset, config, network.get(), result.epochCount, callbacks).save(result.modelFile);
    }

    run.durationSeconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - startTime).count();
    run.name = name.empty() ? makeUniqueRunName(data, describeConfig(data, config)) : std::move(name);
    run.note = result.note;
    run.validationNdcg = result.validationNdcg;
    run.epochCount = result.epochCount;
    run = storeRun(workspace, run, result.modelFile, curves);
    checkpointStore.clear();
    if (prepared) {
        storePreparedFile(data.getDirectory(), run, std::move(*prepared));
        prepared.reset();
    }
    if (publishesLinks) {
        // Fills the cache of link scores, so that Review opens without delay.
        context.getModelCache().loadModel(run, callbacks)->links->getTable(callbacks);
    }
    return run;
}

Run ensureRun(const WorkspaceContext& context, const TrainingConfig& config, const ProgressCallbacks& callbacks) {
    const std::vector<Run> runs = listRuns(context.getData());
    const Run* run = findRun(context.getData(), runs, config);
    if (run != nullptr && context.getFeatureProvider().hasCurrentFeatures(*run, callbacks)) {
        return *run;
    }
    return trainRun(context, config, "", callbacks);
}

} // namespace goeswith
