#include "app/cli/command_support.h"
#include "app/cli/commands.h"
#include "app/services/experiments/run_comparison.h"
#include "app/services/experiments/study.h"
#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "app/services/training/tuning.h"

#include <format>
#include <iostream>

namespace goeswith {
namespace {

void addSeedCountOption(CLI::App* parser, int& randomSeedCount) {
    parser->add_option("--seeds", randomSeedCount, "The number of random seeds for each variant")
        ->check(CLI::Range(1, 100));
}

struct AblateCommandOptions : CommandOptions {
    ModelArguments model;
    int randomSeedCount = 1;
    ReportArguments report;
};

void runAblateCommand(const AblateCommandOptions& options) {
    const WorkspaceContext context(options.workspace);
    const TrainingConfig baseConfig = makeTrainingConfig(
        context.getData(), options.model.modelName, parseAssignments(options.model.settings), options.model.randomSeed);
    outputReport(context.getData(), runAblation(context, baseConfig, options.randomSeedCount, makeStderrProgress()),
                 options.report);
}

void addAblateCommand(CLI::App& app) {
    const auto [parser, options] = addCommand(app, "ablate", "Train and score a model's variants", runAblateCommand);
    addModelOptions(parser, options.model);
    addSeedCountOption(parser, options.randomSeedCount);
    addReportOptions(parser, options.report);
}

struct CompareCommandOptions : CommandOptions {
    /// If empty, the paper's evaluation runs with `study` and `settings`.
    std::vector<std::string> runNames;
    StudyOptions study;
    /// KEY=VALUE arguments.
    std::vector<std::string> settings;
    ReportArguments report;
};

Report compareNamedRuns(const WorkspaceContext& context, const std::vector<std::string>& runNames) {
    std::vector<Run> runs;
    std::vector<VariantResults> results;
    for (const std::string& name : runNames) {
        runs.push_back(findRunByName(context.getData(), name));
        results.push_back(evaluateForComparison(context, runs.back()));
    }
    return compareRuns(context.getData(), runs, results);
}

void runCompareCommand(const CompareCommandOptions& options) {
    const WorkspaceContext context(options.workspace);
    if (!options.runNames.empty()) {
        outputReport(context.getData(), compareNamedRuns(context, options.runNames), options.report);
        return;
    }
    StudyOptions study = options.study;
    study.settings = parseAssignments(options.settings);
    outputReport(context.getData(), runPaperStudy(context, study, makeStderrProgress()), options.report);
}

void addCompareCommand(CLI::App& app) {
    const auto [parser, options] =
        addCommand(app, "compare", "Run the paper's evaluation, or compare given runs", runCompareCommand);
    addWeightsOption(parser);
    addSeedCountOption(parser, options.study.randomSeedCount);
    addReportOptions(parser, options.report);
    addRepeatedOption(parser, "--set", options.settings, "A setting for every model that has it, as KEY=VALUE");
    parser->add_option("--tune", options.study.tuningSeconds, "First tune each model for this many seconds")
        ->check(CLI::PositiveNumber);
    addRepeatedOption(parser, "--run", options.runNames, "A run to compare; the first is the reference")
        ->excludes("--set", "--tune", "--seeds");
}

struct TuneCommandOptions : CommandOptions {
    /// Its settings are fixed during the search, and its random seed is unused.
    ModelArguments model;
    double budgetSeconds = 0;
    bool printsJson = false;
};

void runTuneCommand(const TuneCommandOptions& options) {
    const WorkspaceContext context(options.workspace);
    const TuningResult result = tuneModel(context, options.model.modelName, parseAssignments(options.model.settings),
                                          options.budgetSeconds, makeStderrProgress());
    if (options.printsJson) {
        std::cout << Json{{"best", result.bestRun.name}, {"trials", result.trials}}.dump() << '\n';
    } else {
        std::cout << std::format("{}\nThe best is kept as the run \"{}\".\n", formatMarkdown(result.trials),
                                 result.bestRun.name);
    }
}

void addTuneCommand(CLI::App& app) {
    const auto [parser, options] =
        addCommand(app, "tune", "Search a model's settings on the validation split", runTuneCommand);
    addModelOptions(parser, options.model);
    parser->remove_option(parser->get_option("--seed"));
    addJsonFlag(parser, options.printsJson);
    parser->add_option("--seconds", options.budgetSeconds, "The time budget")->required()->check(CLI::PositiveNumber);
}

} // namespace

void addStudyCommands(CLI::App& app) {
    addAblateCommand(app);
    addCompareCommand(app);
    addTuneCommand(app);
}

} // namespace goeswith
