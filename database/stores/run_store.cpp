#include "database/stores/run_store.h"

#include "core/util/error.h"
#include "database/stores/prepared_store.h"

#include <format>

namespace goeswith {

Path getModelPath(const Run& run) {
    return "models" / Path(run.checksum + ".safetensors").filename();
}

std::vector<Run> loadRuns(Workspace& workspace) {
    std::vector<Run> runs;
    Statement row = workspace.getConnection().prepare(
        "SELECT id, name, note, recipe, fingerprint, checksum, validation, epochs, "
        "seconds, finished, feature_fingerprint, decision_fingerprint FROM runs ORDER BY id");
    while (row.step()) {
        runs.push_back({.id = row.getInteger(0),
                        .name = row.getText(1),
                        .note = row.getText(2),
                        .config = Json::parse(row.getView(3)).get<TrainingConfig>(),
                        .dataFingerprint = row.getText(4),
                        .featureFingerprint = row.getText(10),
                        .decisionFingerprint = row.getText(11),
                        .checksum = row.getText(5),
                        .validationNdcg = row.getReal(6),
                        .epochCount = static_cast<int>(row.getInteger(7)),
                        .durationSeconds = row.getReal(8).value_or(0),
                        .finishTime = row.getText(9)});
    }
    return runs;
}

std::vector<CurvePoint> loadCurvePoints(Workspace& workspace, std::int64_t runId) {
    std::vector<CurvePoint> points;
    Statement row = workspace.getConnection().prepare(
        "SELECT series, epoch, value FROM curve_points WHERE run = ? ORDER BY rowid", runId);
    while (row.step()) {
        points.push_back(
            {.series = row.getText(0), .epoch = row.getReal(1).value_or(0), .value = row.getReal(2).value_or(0)});
    }
    return points;
}

SafetensorsFile loadModelFile(const Path& workspaceDirectory, const Run& run) {
    const Path file = workspaceDirectory / getModelPath(run);
    const std::string bytes = std::filesystem::exists(file) ? readFile(file) : "";
    if (computeSha256(bytes) != run.checksum) {
        throw std::runtime_error(std::format(
            "The model file of the run \"{}\" is missing or damaged: {}. Delete the run and train it again.", run.name,
            file.string()));
    }
    return SafetensorsFile::parse(bytes);
}

Run storeRun(Workspace& workspace, Run run, const SafetensorsFile& model, std::span<const CurvePoint> curves) {
    const std::string bytes = model.serialize();
    run.checksum = computeSha256(bytes);
    Transaction transaction(workspace.getConnection());
    validateRunNameIsUnused(workspace, run.name);
    writeFile(workspace.getWritablePath(getModelPath(run)), bytes);
    run.id = workspace.getConnection().queryInteger(
        "INSERT INTO runs (name, note, recipe, fingerprint, checksum, validation, epochs, "
        "seconds, feature_fingerprint, decision_fingerprint) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
        run.name, run.note, Json(run.config).dump(), run.dataFingerprint, run.checksum, run.validationNdcg,
        run.epochCount, run.durationSeconds, run.featureFingerprint, run.decisionFingerprint);
    Statement insert = workspace.getConnection().prepare("INSERT INTO curve_points VALUES (?, ?, ?, ?)");
    for (const CurvePoint& point : curves) {
        insert.bindAll(run.id, point.series, point.epoch, point.value).step();
    }
    transaction.commit();
    return run;
}

void validateRunNameIsUnused(Workspace& workspace, const std::string& name, std::int64_t ignoredRunId) {
    if (workspace.getConnection().queryInteger("SELECT count(*) FROM runs WHERE name = ? AND id != ?", name,
                                               ignoredRunId) > 0) {
        throw InputError(std::format("A run is already named \"{}\". Choose another name.", name));
    }
}

void updateRun(Workspace& workspace, const Run& run) {
    validateRunNameIsUnused(workspace, run.name, run.id);
    workspace.getConnection()
        .prepare("UPDATE runs SET name = ?, note = ? WHERE id = ?", run.name, run.note, run.id)
        .step();
}

void deleteRunRecord(Workspace& workspace, const Run& run) {
    workspace.getConnection().prepare("DELETE FROM runs WHERE id = ?", run.id).step();
    // Runs with identical models share one file. The lock prevents such a run from being stored meanwhile.
    const Transaction writeLock(workspace.getConnection());
    if (workspace.getConnection().queryInteger("SELECT count(*) FROM runs WHERE checksum = ?", run.checksum) == 0) {
        std::filesystem::remove(workspace.getWritablePath(getModelPath(run)));
        for (const PreparedKind kind : {PreparedKind::Model, PreparedKind::Links}) {
            std::filesystem::remove(workspace.getWritablePath(getPreparedPath(run, kind)));
        }
    }
}

} // namespace goeswith
