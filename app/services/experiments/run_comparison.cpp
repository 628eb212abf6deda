#include "app/services/experiments/run_comparison.h"

#include "app/services/training/run_evaluation.h"
#include "app/services/training/scoring_eligibility.h"

#include <format>
#include <set>

namespace goeswith {
namespace {

std::string formatSettingValue(const Json& value) {
    if (value.is_boolean()) {
        return value.get<bool>() ? "on" : "off";
    }
    return value.is_string() ? value.get<std::string>() : value.dump();
}

/// Returns one row for each setting that differs between `runs`, and one column for each run.
ReportTable makeSettingDifferencesTable(const std::vector<Run>& runs) {
    ReportTable table{.name = "settings", .title = "Settings that differ", .header = {"Setting"}};
    std::map<std::string, std::vector<std::string>> valuesByKey;
    for (std::size_t index = 0; index < runs.size(); ++index) {
        const TrainingConfig& config = runs[index].config;
        table.header.push_back(runs[index].name);
        Json settings = config.settings;
        settings.update({{"model", config.modelName}, {"seed", config.randomSeed}});
        for (const auto& [key, value] : settings.items()) {
            valuesByKey[key].resize(runs.size());
            valuesByKey[key][index] = formatSettingValue(value);
        }
    }
    for (const auto& [key, values] : valuesByKey) {
        if (std::set(values.begin(), values.end()).size() > 1) {
            table.rows.emplace_back(1, key).append_range(values);
        }
    }
    return table;
}

} // namespace

VariantResults evaluateForComparison(const WorkspaceContext& context, const Run& run) {
    ScoringRequirements requirements = comparisonRequirements;
    requirements.featureProvider = &context.getFeatureProvider();
    validateScorable(context.getData(), run, requirements);
    return {.label = run.name, .resultsBySeed = {evaluateRun(*context.getModelCache().loadModel(run))}};
}

Report compareRuns(const WorkspaceData& data, const std::vector<Run>& runs, std::span<const VariantResults> results) {
    const Catalog& catalog = data.getCatalog();
    const Figure rarityFigure = buildRarityFigure(results);
    ReportTable accuracyTable = buildAccuracyTable(catalog, results);
    accuracyTable.name = "accuracy";
    accuracyTable.title = "Accuracy on the test seeds";
    return {.title = "Runs side by side",
            .fingerprint = data.getFingerprint(),
            .tables = {accuracyTable, makeSettingDifferencesTable(runs), buildFigureTable(rarityFigure)},
            .figures = {rarityFigure},
            .runs = makeRunsTable(runs),
            .detailTables = {buildCategoryPairTable(catalog, results), buildPerQueryTable(catalog, results)}};
}

ReportTable makeRunsTable(const std::vector<Run>& runs) {
    ReportTable table{.name = "runs",
                      .title = "Runs",
                      .header = {"Run", "Model", "Seed", "Epochs", "Seconds", "Validation NDCG@10", "Settings"}};
    for (const Run& run : runs) {
        table.rows.push_back({run.name, run.config.modelName, std::to_string(run.config.randomSeed),
                              std::to_string(run.epochCount), std::format("{:.1f}", run.durationSeconds),
                              run.validationNdcg ? std::format("{:.4f}", *run.validationNdcg) : "",
                              run.config.settings.dump()});
    }
    return table;
}

} // namespace goeswith
