#include "app/services/experiments/study.h"

#include "app/services/experiments/run_comparison.h"
#include "app/services/training/run_evaluation.h"
#include "app/services/training/run_training.h"
#include "app/services/training/training_configs.h"
#include "app/services/training/tuning.h"
#include "core/models/registry/model_registry.h"
#include "core/util/error.h"
#include "core/util/strings.h"

#include <cmath>
#include <ranges>
#include <set>

namespace goeswith {
namespace {

constexpr std::array labelShares{0.03, 0.1, 0.3, 1.0};

/// Trains and evaluates config variants with several random seeds. Each run is evaluated once per protocol, however
/// many tables show it.
class StudyRunner {
public:
    StudyRunner(const WorkspaceContext& context, int randomSeedCount, const ProgressCallbacks& callbacks)
        : context_(context), randomSeedCount_(randomSeedCount), callbacks_(callbacks) {
        if (getHeldOutQueries(context.getSnapshot(), DataSplit::Test).empty()) {
            throw InputError(
                "Nothing can be scored: no test item has a complement in a category of five items or more.");
        }
    }

    /// Adds `variants` to the total that progress is reported against.
    void registerVariants(const std::vector<ConfigVariant>& variants) {
        for (const ConfigVariant& variant : variants) {
            registeredConfigs_.insert(Json(variant.config).dump());
        }
    }

    std::vector<VariantResults> evaluateVariants(const std::vector<ConfigVariant>& variants,
                                                 bool usesTargetCategory = true) {
        std::vector<VariantResults> allResults;
        for (const ConfigVariant& variant : variants) {
            VariantResults& results = allResults.emplace_back(variant.label);
            for (int seedOffset = 0; seedOffset < randomSeedCount_; ++seedOffset) {
                TrainingConfig config = variant.config;
                config.randomSeed += seedOffset;
                results.resultsBySeed.push_back(evaluateConfig(config, usesTargetCategory));
            }
        }
        return allResults;
    }

    /// Returns a report that lists the runs evaluated so far, and has no tables yet.
    Report makeReport(std::string title) const {
        return {.title = std::move(title),
                .fingerprint = context_.getData().getFingerprint(),
                .runs = makeRunsTable(runs_)};
    }

private:
    const std::vector<QueryResult>& evaluateConfig(const TrainingConfig& config, bool usesTargetCategory) {
        auto run = std::ranges::find(runs_, config, &Run::config);
        if (run == runs_.end()) {
            // Computes missing image features here, because the training itself reports no progress.
            context_.getFeatureProvider().getDataset(config, callbacks_);
            callbacks_.onProgress("Training and scoring runs",
                                  static_cast<double>(runs_.size()) / (registeredConfigs_.size() * randomSeedCount_));
            run = runs_.insert(runs_.end(), ensureRun(context_, config, {}));
        }
        auto& results = resultCache_[{run->id, usesTargetCategory}];
        if (results.empty()) {
            results = evaluateRun(*context_.getModelCache().loadModel(*run), usesTargetCategory);
        }
        return results;
    }

    const WorkspaceContext& context_;
    int randomSeedCount_;
    const ProgressCallbacks& callbacks_;
    std::set<std::string> registeredConfigs_;
    std::vector<Run> runs_;
    /// Keyed by run id and `usesTargetCategory`.
    std::map<std::pair<std::int64_t, bool>, std::vector<QueryResult>> resultCache_;
};

ReportTable makeAccuracyTable(const Catalog& catalog, std::span<const VariantResults> results, std::string name,
                              std::string title) {
    ReportTable table = buildAccuracyTable(catalog, results);
    table.name = std::move(name);
    table.title = std::move(title);
    return table;
}

/// Returns a config for each model of the complements family. The paper's model is first, as the reference of all
/// comparisons. If tuning is requested, the table of each model's trials is appended to `trialTables`.
std::vector<ConfigVariant> listComparedModels(const WorkspaceContext& context, const StudyOptions& options,
                                              const ProgressCallbacks& callbacks,
                                              std::vector<ReportTable>& trialTables) {
    // Throws for an invalid setting.
    findModel(paperModelName).resolveSettings(options.settings);
    std::vector<ConfigVariant> variants;
    for (const ModelDefinition& definition : getModels()) {
        if (definition.family != ModelDefinition::Family::Complements) {
            continue;
        }
        Json overrides = Json::object();
        for (const auto& [key, value] : options.settings.items()) {
            if (definition.findParameter(key) != nullptr) {
                overrides[key] = value;
            }
        }
        TrainingConfig config = makeTrainingConfig(context.getData(), definition.name, overrides);
        if (options.tuningSeconds > 0) {
            TuningResult result = tuneModel(context, definition.name, overrides, options.tuningSeconds, callbacks);
            config = result.bestRun.config;
            trialTables.push_back(std::move(result.trials));
        }
        variants.insert(definition.name == paperModelName ? variants.begin() : variants.end(),
                        {.label = definition.name, .config = config});
    }
    return variants;
}

/// Returns `base`, followed by one variant for each design parameter, with that parameter disabled.
std::vector<ConfigVariant> listDesignVariants(const ConfigVariant& base) {
    std::vector<ConfigVariant> variants{base};
    for (const Parameter& parameter : findModel(base.config.modelName).parameters) {
        if (parameter.group == Parameter::Group::Design) {
            variants.push_back({.label = "no " + toLowerCase(parameter.label),
                                .config = base.config.withSetting(parameter.key, false)});
        }
    }
    return variants;
}

/// Returns one variant of `base` for each of `labelShares`.
std::vector<ConfigVariant> listLabelShareVariants(const ConfigVariant& base) {
    std::vector<ConfigVariant> variants;
    variants.reserve(labelShares.size());
    for (const double share : labelShares) {
        variants.push_back({.label = base.label, .config = base.config.withSetting(setting::labelShare, share)});
    }
    return variants;
}

Figure makeLabelShareFigure(StudyRunner& runner, const std::vector<ConfigVariant>& variants) {
    Figure figure{.name = "label-share",
                  .title = "Accuracy by the share of training labels kept",
                  .xLabel = "Labels kept, in percent",
                  .yLabel = "NDCG@10",
                  .series = {}};
    for (const ConfigVariant& variant : variants) {
        const std::vector<VariantResults> resultsByShare = runner.evaluateVariants(listLabelShareVariants(variant));
        Figure::Series& series = figure.series.emplace_back(variant.label);
        for (const auto& [share, results] : std::views::zip(labelShares, resultsByShare)) {
            const ConfidenceInterval interval = results.computeInterval();
            series.points.push_back(
                {.x = std::round(100 * share), .y = interval.mean, .low = interval.low, .high = interval.high});
        }
    }
    return figure;
}

} // namespace

Report runPaperStudy(const WorkspaceContext& context, const StudyOptions& options, const ProgressCallbacks& callbacks) {
    StudyRunner runner(context, options.randomSeedCount, callbacks);
    std::vector<ReportTable> trialTables;
    const std::vector<ConfigVariant> models = listComparedModels(context, options, callbacks, trialTables);
    const ConfigVariant& paperModel = models.front();
    const std::vector<ConfigVariant> lossVariants = listLossVariants(paperModel.config);
    const std::vector<ConfigVariant> designVariants = listDesignVariants(paperModel);
    const std::vector<ConfigVariant> labelShareModels{paperModel, lossVariants.at(1), models.back()};
    for (const auto& variants : {models, lossVariants, designVariants}) {
        runner.registerVariants(variants);
    }
    for (const ConfigVariant& variant : labelShareModels) {
        runner.registerVariants(listLabelShareVariants(variant));
    }

    const Catalog& catalog = context.getCatalog();
    const std::vector<VariantResults> results = runner.evaluateVariants(models);
    std::vector<ReportTable> tables{
        buildDatasetTable(context.getSnapshot()),
        makeAccuracyTable(catalog, results, "table-2", "Table 2: with a target category"),
        makeAccuracyTable(catalog, runner.evaluateVariants(models, false), "table-3",
                          "Table 3: without a target category"),
        makeAccuracyTable(catalog, runner.evaluateVariants(lossVariants), "table-4", "Table 4: the losses"),
        makeAccuracyTable(catalog, runner.evaluateVariants(designVariants), "design", "The design choices")};
    const std::vector<Figure> figures{buildRarityFigure(results), makeLabelShareFigure(runner, labelShareModels)};
    std::ranges::transform(figures, std::back_inserter(tables), buildFigureTable);
    tables.append_range(trialTables);

    Report report = runner.makeReport("The paper's evaluation");
    report.tables = std::move(tables);
    report.figures = figures;
    report.detailTables = {buildCategoryPairTable(catalog, results), buildPerQueryTable(catalog, results)};
    return report;
}

Report runAblation(const WorkspaceContext& context, const TrainingConfig& base, int randomSeedCount,
                   const ProgressCallbacks& callbacks) {
    StudyRunner runner(context, randomSeedCount, callbacks);
    const std::vector<ConfigVariant> variants = listAblationVariants(context.getData(), base);
    runner.registerVariants(variants);
    const std::vector<VariantResults> results = runner.evaluateVariants(variants);
    Report report = runner.makeReport("Ablation of " + base.modelName);
    report.tables = {makeAccuracyTable(context.getCatalog(), results, "ablation", report.title)};
    report.detailTables = {buildPerQueryTable(context.getCatalog(), results)};
    return report;
}

} // namespace goeswith
