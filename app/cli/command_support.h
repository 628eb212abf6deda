#pragma once

#include "app/workspace/workspace_context.h"
#include "core/models/registry/model_registry.h"
#include "core/report/report.h"

#include <CLI/CLI.hpp>

#include <map>

/// @file
/// The options and the output functions that several commands share.

namespace goeswith {

/// The base of every command's options.
struct CommandOptions {
    /// The workspace directory.
    std::string workspace;
};

/// A subcommand's parser, and the options that it fills. The parser owns the options.
template <class Options>
struct Command {
    CLI::App* parser;
    Options& options;
};

/// Adds the subcommand `name` with its positional workspace argument. After parsing, it calls `run`.
template <std::derived_from<CommandOptions> Options>
Command<Options> addCommand(CLI::App& app, const char* name, const char* summary, void (*run)(const Options&)) {
    const auto options = std::make_shared<Options>();
    CLI::App* parser = app.add_subcommand(name, summary)->callback([options, run] { run(*options); });
    parser->add_option("workspace", options->workspace, "The workspace directory")->required();
    return {.parser = parser, .options = *options};
}

/// Adds an option that takes one of `names`, in any case. `names[i]` is the name of the enumerator with the value i.
/// `Target` is `Enum` or `std::optional<Enum>`.
template <class Enum, class Target>
CLI::Option* addEnumOption(CLI::App* parser, const char* name, Target& target, std::span<const char* const> names,
                           const char* help) {
    const std::vector<std::string> choices(names.begin(), names.end());
    const auto assign = [&target, choices](const std::string& choice) {
        target = static_cast<Enum>(std::ranges::find(choices, choice) - choices.begin());
    };
    return parser->add_option_function<std::string>(name, assign, help)
        ->transform(CLI::IsMember(choices, CLI::ignore_case));
}

/// Adds an option that may be repeated, with one value each time.
CLI::Option* addRepeatedOption(CLI::App* parser, const char* name, std::vector<std::string>& values, const char* help);
void addJsonFlag(CLI::App* parser, bool& printsJson);
void addForceFlag(CLI::App* parser, bool& force);
/// Adds --weights, which sets `weightsEnvironmentVariable` for this process.
void addWeightsOption(CLI::App* parser);
/// Adds the required --run, and --weights.
void addRunOption(CLI::App* parser, std::string& runName);

/// The options that select a model and its settings.
struct ModelArguments {
    std::string modelName = defaultModelName;
    std::int64_t randomSeed = 1;
    /// KEY=VALUE arguments.
    std::vector<std::string> settings;
};

/// Adds --model, --seed, --set and --weights.
void addModelOptions(CLI::App* parser, ModelArguments& arguments);

/// The options that select where a report goes.
struct ReportArguments {
    bool printsJson = false;
    /// If empty, no files are written.
    std::string outputDirectory;
    bool force = false;
};

/// Adds --json, --force and --out.
void addReportOptions(CLI::App* parser, ReportArguments& arguments);
/// Prints the report's tables on stdout, and writes its files if there is an output directory.
void outputReport(const WorkspaceData& data, const Report& report, const ReportArguments& arguments);

struct Assignment {
    std::string key;
    std::string value;
};

/// Splits `argument` at its first '='. Throws InputError if it has none.
Assignment parseAssignment(const std::string& argument);
/// The last assignment to a key wins.
std::map<std::string, std::string> parseAssignments(const std::vector<std::string>& arguments);

/// Returns callbacks that print each stage, its progress in steps of 10%, and each validation score on stderr.
ProgressCallbacks makeStderrProgress();
/// Loads the model of the run called `runName`, with progress on stderr.
std::shared_ptr<const LoadedModel> loadModelByName(const WorkspaceContext& context, const std::string& runName);

} // namespace goeswith
