#include "app/services/experiments/model_survey.h"

#include "app/services/training/run_evaluation.h"
#include "app/services/training/run_training.h"
#include "app/services/training/training_configs.h"
#include "core/models/registry/model_registry.h"
#include "core/util/error.h"

#include <format>
#include <ranges>

namespace goeswith {
namespace {

struct MetricColumn {
    Metric metric;
    const char* heading;
    int decimalCount = 4;
};

constexpr auto customerColumns = std::to_array<MetricColumn>({
    {Metric::NdcgAt10, "NDCG@10"},
    {Metric::WarmNdcgAt10, "Known customers"},
    {Metric::ColdCustomerNdcgAt10, "Cold customers"},
    {Metric::ColdItemRecallAt10, "Cold item recall"},
    {Metric::Rmse, "RMSE"},
    {Metric::Mae, "MAE"},
    {Metric::WarmRmse, "RMSE, known"},
    {Metric::ColdCustomerRmse, "RMSE, cold customers"},
    {Metric::ColdItemRmse, "RMSE, cold items"},
    {Metric::AllCriteriaRmse, "RMSE, all criteria"},
    {Metric::CoverageAt10, "Coverage"},
    {Metric::Novelty, "Novelty", 1},
    {Metric::Serendipity, "Serendipity"},
});

constexpr auto itemColumns = std::to_array<MetricColumn>({
    {Metric::NdcgAt10, "NDCG@10"},
    {Metric::HitRateAt1, "HR@1"},
    {Metric::HitRateAt10, "HR@10"},
    {Metric::CoverageAt10, "Coverage"},
});

/// Fills `table` with one row for each variant, training missing runs. Columns without any value are omitted, and the
/// runs' notes are appended to the table's.
ReportTable fillScoreTable(const WorkspaceContext& context, const std::vector<ConfigVariant>& variants,
                           std::span<const MetricColumn> allColumns, ReportTable table,
                           const ProgressCallbacks& callbacks) {
    std::vector<MetricSummary> summaries;
    const ProgressCallbacks variantCallbacks{.onProgress = [&](const std::string&, double fraction) {
        callbacks.onProgress(table.title, (summaries.size() + fraction) / variants.size());
    }};
    for (const ConfigVariant& variant : variants) {
        const Run run = ensureRun(context, variant.config, variantCallbacks);
        summaries.push_back(scoreRun(*context.getModelCache().loadModel(run)));
        if (!run.note.empty()) {
            table.note += " " + run.note;
        }
    }
    std::vector<MetricColumn> columns;
    table.header = {"Model"};
    for (const MetricColumn& column : allColumns) {
        if (std::ranges::any_of(summaries, [&](const auto& summary) { return summary.contains(column.metric); })) {
            columns.push_back(column);
            table.header.emplace_back(column.heading);
        }
    }
    for (const auto& [variant, summary] : std::views::zip(variants, summaries)) {
        auto& row = table.rows.emplace_back(1, variant.label);
        for (const MetricColumn& column : columns) {
            const auto value = summary.findValue(column.metric);
            row.push_back(value ? std::format("{:.{}f}", *value, column.decimalCount) : "");
        }
    }
    return table;
}

/// Returns the model's default config, followed by the ablation that serves as its baseline, if it has one.
std::vector<ConfigVariant> listCustomerVariants(const WorkspaceData& data, const ModelDefinition& definition) {
    const TrainingConfig config = makeTrainingConfig(data, definition.name);
    if (definition.findParameter(setting::transfer) != nullptr) {
        const std::string target = config.getTargetDepartment().value_or("");
        return {{.label = "transfer into " + target, .config = config},
                {.label = "from nothing, " + target + " only", .config = config.withSetting(setting::transfer, false)}};
    }
    std::vector<ConfigVariant> variants{{.label = definition.name, .config = config}};
    if (definition.findParameter(setting::jointCriteria) != nullptr) {
        variants.push_back(
            {.label = "independent criteria", .config = config.withSetting(setting::jointCriteria, false)});
    }
    if (definition.name == "als-wr") {
        variants.push_back({.label = "biases alone", .config = config.withSetting(setting::factorCount, 0)});
    }
    return variants;
}

ConfigVariant makeItemVariant(const WorkspaceData& data, const ModelDefinition& definition) {
    Json overrides = Json::object();
    if (definition.findParameter(setting::byCustomer) != nullptr) {
        overrides[setting::byCustomer] = false;
    }
    return {.label = definition.name, .config = makeTrainingConfig(data, definition.name, overrides)};
}

bool isSurveyed(const ModelDefinition& definition, const std::vector<std::string>& modelNames) {
    if (!modelNames.empty()) {
        return std::ranges::contains(modelNames, definition.name);
    }
    return definition.family != ModelDefinition::Family::Complements || definition.name == defaultModelName ||
           definition.name == "popularity";
}

} // namespace

std::vector<ReportTable> surveyModels(const WorkspaceContext& context, const std::vector<std::string>& modelNames,
                                      const ProgressCallbacks& callbacks) {
    for (const std::string& name : modelNames) {
        // Throws for an unknown name.
        findModel(name);
    }
    const CatalogSnapshot& snapshot = context.getSnapshot();
    const bool hasTestQueries = !getHeldOutQueries(snapshot, DataSplit::Test).empty();
    std::vector<ConfigVariant> customerVariants;
    std::vector<ConfigVariant> itemVariants;
    for (const ModelDefinition& definition : getModels()) {
        if (!isSurveyed(definition, modelNames) || definition.findMissingData(snapshot)) {
            continue;
        }
        if (definition.family != ModelDefinition::Family::Complements && !snapshot.history.empty()) {
            customerVariants.append_range(listCustomerVariants(context.getData(), definition));
        }
        if (definition.recommendsForItems() && hasTestQueries) {
            itemVariants.push_back(makeItemVariant(context.getData(), definition));
        }
    }
    std::vector<ReportTable> tables;
    if (!customerVariants.empty()) {
        tables.push_back(fillScoreTable(context, customerVariants, customerColumns,
                                        {.name = "by-customer",
                                         .title = "Suggestions for customers",
                                         .note = "The latest tenth of the interactions is held out, or a random tenth "
                                                 "where there are no times. Abstaining is a miss."},
                                        callbacks));
    }
    if (!itemVariants.empty()) {
        tables.push_back(fillScoreTable(context, itemVariants, itemColumns,
                                        {.name = "by-item",
                                         .title = "Complements for new items",
                                         .note = "The seeds were never seen in training, so models that need an item's "
                                                 "purchases abstain, which is a miss."},
                                        callbacks));
    }
    if (tables.empty()) {
        throw InputError("No model can be scored on this data. Import orders or ratings with customer ids, or a "
                         "catalog with categories and labels.");
    }
    return tables;
}

} // namespace goeswith
