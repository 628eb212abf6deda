#include "app/cli/command_support.h"

#include "app/network/hub_client.h"
#include "app/services/experiments/report_writer.h"
#include "app/services/training/runs.h"
#include "core/util/error.h"

#include <QByteArray>
#include <QtEnvironmentVariables>

#include <climits>
#include <format>
#include <iostream>

namespace goeswith {

CLI::Option* addRepeatedOption(CLI::App* parser, const char* name, std::vector<std::string>& values, const char* help) {
    return parser->add_option(name, values, help)->allow_extra_args(false);
}

void addJsonFlag(CLI::App* parser, bool& printsJson) {
    parser->add_flag("--json", printsJson, "Print JSON");
}

void addForceFlag(CLI::App* parser, bool& force) {
    parser->add_flag("--force", force, "Overwrite a file that GoesWith did not write");
}

void addWeightsOption(CLI::App* parser) {
    const auto exportDirectory = [](const std::string& directory) { qputenv(weightsEnvironmentVariable, directory); };
    parser->add_option_function<std::string>("--weights", exportDirectory, "A directory with the backbone's weights")
        ->check(CLI::ExistingDirectory);
}

void addRunOption(CLI::App* parser, std::string& runName) {
    parser->add_option("--run", runName, "The run's name")->required();
    addWeightsOption(parser);
}

void addModelOptions(CLI::App* parser, ModelArguments& arguments) {
    parser->add_option("--model", arguments.modelName, "A model that \"goeswith models\" lists")->capture_default_str();
    parser->add_option("--seed", arguments.randomSeed, "The random seed")->check(CLI::Range(0, INT_MAX));
    addRepeatedOption(parser, "--set", arguments.settings, "A setting, as KEY=VALUE");
    addWeightsOption(parser);
}

void addReportOptions(CLI::App* parser, ReportArguments& arguments) {
    addJsonFlag(parser, arguments.printsJson);
    addForceFlag(parser, arguments.force);
    parser->add_option("--out", arguments.outputDirectory,
                       "A directory for the tables, the figures and the HTML report");
}

void outputReport(const WorkspaceData& data, const Report& report, const ReportArguments& arguments) {
    if (arguments.printsJson) {
        std::cout << Json{{"fingerprint", report.fingerprint}, {"tables", report.tables}, {"runs", report.runs}}.dump()
                  << '\n';
    } else {
        for (const ReportTable& table : report.tables) {
            std::cout << formatMarkdown(table) << '\n';
        }
    }
    if (!arguments.outputDirectory.empty()) {
        exportReport(data, report, arguments.outputDirectory, arguments.force);
    }
}

Assignment parseAssignment(const std::string& argument) {
    const std::size_t separatorIndex = argument.find('=');
    if (separatorIndex == std::string::npos) {
        throw InputError(std::format("\"{}\" is not of the form KEY=VALUE.", argument));
    }
    return {.key = argument.substr(0, separatorIndex), .value = argument.substr(separatorIndex + 1)};
}

std::map<std::string, std::string> parseAssignments(const std::vector<std::string>& arguments) {
    std::map<std::string, std::string> values;
    for (const std::string& argument : arguments) {
        const auto [key, value] = parseAssignment(argument);
        values[key] = value;
    }
    return values;
}

ProgressCallbacks makeStderrProgress() {
    struct PrintedProgress {
        std::string stage;
        int percentage = 0;
        /// Progress that follows a curve point has no percentage, since training prints validation scores.
        bool followsCurvePoint = false;
    };
    const auto last = std::make_shared<PrintedProgress>();
    const auto printProgress = [last](const std::string& stage, double fraction) {
        const int percentage = last->followsCurvePoint ? 0 : static_cast<int>(fraction * 10) * 10;
        const bool isNewLine = stage != last->stage || percentage != last->percentage;
        *last = {.stage = stage, .percentage = percentage};
        if (isNewLine) {
            std::cerr << (percentage > 0 ? std::format("{}: {}%\n", stage, percentage) : stage + '\n');
        }
    };
    const auto printValidationScore = [last](const CurvePoint& point) {
        last->followsCurvePoint = true;
        if (point.series == validationSeries) {
            std::cerr << std::format("Epoch {}: validation NDCG@10 {:.4f}\n", point.epoch, point.value);
        }
    };
    return {.onProgress = printProgress, .onCurvePoint = printValidationScore};
}

std::shared_ptr<const LoadedModel> loadModelByName(const WorkspaceContext& context, const std::string& runName) {
    return context.getModelCache().loadModel(findRunByName(context.getData(), runName), makeStderrProgress());
}

} // namespace goeswith
