#include "app/cli/command_support.h"
#include "app/cli/commands.h"
#include "app/reporting/bandit_text.h"
#include "app/services/catalog_lookup.h"
#include "app/services/experiments/bandit_experiments.h"
#include "app/services/experiments/model_survey.h"
#include "app/services/training/runs.h"
#include "core/models/bandits/bandit_simulation.h"

namespace goeswith {
namespace {

struct SurveyCommandOptions : CommandOptions {
    /// If empty, every model that the data supports.
    std::vector<std::string> modelNames;
    ReportArguments report;
};

void runSurveyCommand(const SurveyCommandOptions& options) {
    const WorkspaceContext context(options.workspace);
    const Report report{.title = "The survey's models",
                        .fingerprint = context.getData().getFingerprint(),
                        .tables = surveyModels(context, options.modelNames, makeStderrProgress())};
    outputReport(context.getData(), report, options.report);
}

void addSurveyCommand(CLI::App& app) {
    const auto [parser, options] =
        addCommand(app, "survey", "Train and score every model that the data supports", runSurveyCommand);
    addWeightsOption(parser);
    addRepeatedOption(parser, "--model", options.modelNames, "Only this model");
    addReportOptions(parser, options.report);
}

struct BanditsCommandOptions : CommandOptions {
    // Exactly one of these three is set.
    std::string rates;
    std::vector<std::string> runNames;
    bool replaysImpressions = false;

    /// If set, the arms are this seed's suggestions by the first run, and not the runs themselves.
    std::string seedItemId;
    BanditOptions bandit;
    ReportArguments report;
};

BanditArms makeRequestedArms(const WorkspaceContext& context, const BanditsCommandOptions& options) {
    if (options.runNames.empty()) {
        return parseArmRates(options.rates);
    }
    std::vector<Run> runs;
    runs.reserve(options.runNames.size());
    for (const std::string& name : options.runNames) {
        runs.push_back(findRunByName(context.getData(), name));
    }
    if (options.seedItemId.empty()) {
        return makeRunArms(context.getModelCache(), runs);
    }
    const ItemIndex seedItem = getItemIndex(context.getCatalog(), options.seedItemId);
    return makeSuggestionArms(*context.getModelCache().loadModel(runs.front()), *context.getRules(), seedItem);
}

void runBanditsCommand(const BanditsCommandOptions& options) {
    const WorkspaceContext context(options.workspace);
    const WorkspaceData& data = context.getData();
    if (options.replaysImpressions) {
        const ReportTable table = makeReplayTable(data, options.bandit);
        outputReport(data, {.title = "Replay", .fingerprint = data.getFingerprint(), .tables = {table}},
                     options.report);
        return;
    }
    const BanditArms arms = makeRequestedArms(context, options);
    BanditSimulation simulation(arms.rates, options.bandit);
    while (!simulation.isFinished()) {
        simulation.advance();
    }
    const Figure regret = makeRegretFigure(simulation);
    const Report report{.title = "Simulated bandits",
                        .fingerprint = data.getFingerprint(),
                        .tables = {makeRegretTable(arms, regret)},
                        .figures = {regret}};
    outputReport(data, report, options.report);
}

void addBanditsCommand(CLI::App& app) {
    const auto [parser, options] =
        addCommand(app, "bandits", "Simulate bandits, or replay logged impressions", runBanditsCommand);
    CLI::App* armGroup = parser->add_option_group("arms")->require_option(1);
    armGroup->add_option("--rates", options.rates, "The arms' click rates, such as 0.1,0.2");
    CLI::Option* runs = addRepeatedOption(armGroup, "--run", options.runNames, "A run as an arm");
    armGroup->add_flag("--replay", options.replaysImpressions, "Replay the imported impressions");
    parser->add_option("--item", options.seedItemId, "Use the run's suggestions for this seed as the arms")
        ->needs(runs);
    BanditOptions& bandit = options.bandit;
    parser->add_option("--rounds", bandit.roundCount, "The number of rounds in each repeat")
        ->check(CLI::Range(1, 100'000'000))
        ->capture_default_str();
    parser->add_option("--repeats", bandit.repeatCount, "The number of repeats of each policy")
        ->check(CLI::Range(1, 10'000))
        ->capture_default_str();
    parser->add_option("--epsilon", bandit.epsilon, "The probability that epsilon-greedy explores")
        ->check(CLI::Range(0.0, 1.0))
        ->capture_default_str();
    parser->add_option("--seed", bandit.randomSeed, "The random seed");
    addReportOptions(parser, options.report);
}

} // namespace

void addExperimentCommands(CLI::App& app) {
    addSurveyCommand(app);
    addBanditsCommand(app);
}

} // namespace goeswith
