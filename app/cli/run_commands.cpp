#include "app/cli/command_support.h"
#include "app/cli/commands.h"
#include "app/reporting/advice_text.h"
#include "app/services/training/run_evaluation.h"
#include "app/services/training/run_training.h"
#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "core/vision/backbone.h"

#include <format>
#include <iostream>

namespace goeswith {
namespace {

Json encodeRun(const Run& run) {
    return {{"name", run.name},
            {"recipe", run.config},
            {"validation", run.validationNdcg ? Json(*run.validationNdcg) : Json()},
            {"epochs", run.epochCount},
            {"seconds", run.durationSeconds},
            {"fingerprint", run.getFingerprint()},
            {"note", run.note}};
}

std::string formatValidationNdcg(const Run& run) {
    return run.validationNdcg ? std::format("{:.4f}", *run.validationNdcg) : "none";
}

struct TrainCommandOptions : CommandOptions {
    ModelArguments model;
    /// If empty, the name is generated from the configuration.
    std::string runName;
    bool refit = false;
    bool printsJson = false;
};

void printTrainingAdvice(const WorkspaceData& data, const ModelDefinition& model) {
    if (model.family == ModelDefinition::Family::Complements) {
        std::cerr << describeVerdict(data.getAdvice()) << '\n';
    }
    if (const auto urlCount = std::ranges::count_if(data.getCatalog().getItems(), isUrl, &Item::image); urlCount > 0) {
        std::cerr << std::format("{} items train without their photos, which \"goeswith fetch\" downloads.\n",
                                 urlCount);
    }
}

void runTrainCommand(const TrainCommandOptions& options) {
    const WorkspaceContext context(options.workspace);
    const WorkspaceData& data = context.getData();
    const ModelArguments& model = options.model;
    printTrainingAdvice(data, findModel(model.modelName));
    const Json settings = parseAssignments(model.settings);
    const TrainingConfig config =
        options.refit && model.modelName == defaultModelName
            ? makeDefaultRefitConfig(data, settings, model.randomSeed)
            : makeTrainingConfig(data, model.modelName, settings, model.randomSeed, options.refit);
    const Run run = trainRun(context, config, options.runName, makeStderrProgress());
    if (options.printsJson) {
        std::cout << encodeRun(run).dump() << '\n';
    } else {
        std::cout << std::format("Trained \"{}\" in {:.1f} s: {} epochs, validation NDCG@10 {}.\n", run.name,
                                 run.durationSeconds, run.epochCount, formatValidationNdcg(run));
    }
    if (!run.note.empty()) {
        std::cerr << run.note << '\n';
    }
}

void addTrainCommand(CLI::App& app) {
    const auto [parser, options] = addCommand(app, "train", "Train a model", runTrainCommand);
    addModelOptions(parser, options.model);
    addJsonFlag(parser, options.printsJson);
    parser->add_option("--name", options.runName, "The run's name");
    parser->add_flag("--refit", options.refit, "Train on the labels of all splits; such a run cannot be evaluated");
}

struct EvaluateCommandOptions : CommandOptions {
    std::string runName;
    bool usesValidationSplit = false;
    bool printsJson = false;
};

void runEvaluateCommand(const EvaluateCommandOptions& options) {
    const WorkspaceContext context(options.workspace);
    const DataSplit split = options.usesValidationSplit ? DataSplit::Validation : DataSplit::Test;
    const Json metrics = scoreRun(*loadModelByName(context, options.runName), split);
    if (options.printsJson) {
        std::cout << metrics.dump() << '\n';
        return;
    }
    for (const auto& [name, value] : metrics.items()) {
        std::cout << std::format("{:24}{}\n", name,
                                 value.is_number_float() ? std::format("{:.4f}", value.get<double>()) : value.dump());
    }
}

void addEvaluateCommand(CLI::App& app) {
    const auto [parser, options] = addCommand(app, "evaluate", "Score a run on the test split", runEvaluateCommand);
    addRunOption(parser, options.runName);
    addJsonFlag(parser, options.printsJson);
    parser->add_flag("--validation", options.usesValidationSplit, "For a run by customer: use the validation split");
}

struct DeleteRunCommandOptions : CommandOptions {
    std::string runName;
};

void runDeleteRunCommand(const DeleteRunCommandOptions& options) {
    const WorkspaceData data(options.workspace);
    deleteRun(data, findRunByName(data, options.runName));
    std::cout << std::format("Deleted the run \"{}\".\n", options.runName);
}

void addDeleteRunCommand(CLI::App& app) {
    const auto [parser, options] =
        addCommand(app, "delete-run", "Delete a run with its model and curves", runDeleteRunCommand);
    parser->add_option("--run", options.runName, "The run's name")->required();
}

/// The workspace is optional.
struct ModelsCommandOptions : CommandOptions {
    bool printsJson = false;
};

void runModelsCommand(const ModelsCommandOptions& options) {
    Json json = Json::object();
    std::string text;
    for (const ModelDefinition& model : getModels()) {
        text += std::format("{}: {}\n", model.name, model.summary);
        for (const Parameter& parameter : model.parameters) {
            json["models"][model.name][parameter.key] = parameter.defaultValue;
            text += std::format("    {:32} {}\n", parameter.key + '=' + parameter.defaultValue.dump(), parameter.help);
        }
    }
    text += "\nBackbones\n";
    for (const Backbone& backbone : getBackbones()) {
        json["backbones"].push_back(backbone.name);
        text += std::format("    {:32} {}\n", backbone.name, backbone.summary);
    }
    if (!options.workspace.empty()) {
        json["runs"] = Json::array();
        text += "\nRuns, with their validation NDCG@10\n";
        for (const Run& run : listRuns(WorkspaceData(options.workspace))) {
            json["runs"].push_back(encodeRun(run));
            text += std::format("    {:32} {}\n", run.name, formatValidationNdcg(run));
        }
    }
    std::cout << (options.printsJson ? json.dump() + '\n' : text);
}

void addModelsCommand(CLI::App& app) {
    const auto [parser, options] = addCommand(
        app, "models", "List the models, their settings, the backbones and a workspace's runs", runModelsCommand);
    parser->get_option("workspace")->required(false);
    addJsonFlag(parser, options.printsJson);
}

} // namespace

void addRunCommands(CLI::App& app) {
    addTrainCommand(app);
    addEvaluateCommand(app);
    addDeleteRunCommand(app);
    addModelsCommand(app);
}

} // namespace goeswith
