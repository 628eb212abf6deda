#include "app/cli/command_support.h"
#include "app/cli/commands.h"
#include "app/services/experiments/report_writer.h"
#include "app/services/publishing/backtest_service.h"
#include "app/services/publishing/export_text.h"
#include "app/services/training/runs.h"
#include "core/util/error.h"
#include "core/util/strings.h"

#include <iostream>

namespace goeswith {
namespace {

struct ExportCommandOptions : CommandOptions {
    /// If empty, links come from the run that Review shows.
    std::string runName;

    // Exactly one of these two is set.
    std::string format;
    std::string vectorFile;

    /// If empty, the changes are printed and nothing is stored.
    std::string linkFile;
    /// These two override the values stored by the last export in `format`.
    std::optional<bool> includesUnreviewed;
    std::optional<bool> assumesNoLinks;
    bool force = false;
};

ExportOptions resolveExportOptions(const WorkspaceData& data, const ExportCommandOptions& options) {
    ExportOptions resolved = loadExportOptions(data, options.format);
    if (resolved.includesUnreviewed && !options.includesUnreviewed.has_value()) {
        std::cerr << "With unreviewed suggestions, as in the last export; --no-unreviewed adds none.\n";
    }
    resolved.includesUnreviewed = options.includesUnreviewed.value_or(resolved.includesUnreviewed);
    resolved.assumesNoLinks = options.assumesNoLinks.value_or(resolved.assumesNoLinks);
    return resolved;
}

void exportLinks(const std::shared_ptr<const WorkspaceContext>& context, const ExportCommandOptions& options) {
    const WorkspaceData& data = context->getData();
    const std::vector<Run> runs =
        options.runName.empty() ? listRuns(data) : std::vector{findRunByName(data, options.runName)};
    const Run* run = options.runName.empty() ? findPublishedRun(runs) : &runs.front();
    const ExportOptions exportOptions = resolveExportOptions(data, options);
    const LinkChangeSet changeSet = planExport(context, exportOptions, run, makeStderrProgress());
    std::vector<std::string> lines{summarizeChanges(changeSet)};
    lines.append_range(describeExportWarnings(changeSet));
    if (!options.linkFile.empty()) {
        lines.push_back(describeExport(writeExport(data, changeSet, options.linkFile, options.force)));
        lines.push_back(changeSet.changes.empty() ? "The shop is up to date, so the file has no rows."
                                                  : changeSet.instructions);
        std::cout << trimWhitespace(joinStrings(lines, "\n")) << '\n';
        return;
    }
    if (changeSet.refusal) {
        throw InputError(describeExportRefusal(changeSet));
    }
    std::cerr << joinStrings(lines, "\n") << '\n';
    std::cout << formatCsv(makePreviewTable(changeSet, data.getCatalog()));
}

void runExportCommand(const ExportCommandOptions& options) {
    const auto context = std::make_shared<const WorkspaceContext>(options.workspace);
    if (options.vectorFile.empty()) {
        exportLinks(context, options);
    } else {
        exportVectors(*loadModelByName(*context, options.runName), options.vectorFile, options.force);
    }
}

void addExportCommand(CLI::App& app) {
    const auto [parser, options] =
        addCommand(app, "export", "Write links for a shop, or a run's item vectors", runExportCommand);
    addWeightsOption(parser);
    CLI::Option* run = parser->add_option("--run", options.runName, "The run's name; for links, Review's by default");
    CLI::App* contentGroup = parser->add_option_group("what")->require_option(1);
    CLI::Option* format = contentGroup->add_option("--format", options.format,
                                                   "shopify, woocommerce, magento, google, csv, xlsx or json");
    contentGroup->add_option("--vectors", options.vectorFile, "A .npy file")->needs(run);
    parser->add_option("--out", options.linkFile, "The output file; without it, the changes are printed")
        ->needs(format);
    parser
        ->add_flag("--unreviewed,!--no-unreviewed", options.includesUnreviewed,
                   "Also add the suggestions that are not approved; stored for the format")
        ->needs(format);
    parser
        ->add_flag("--assume-no-links,!--no-assume-no-links", options.assumesNoLinks,
                   "Assume that the shop has no links of its own if the import lacked them; stored for the format")
        ->needs(format);
    addForceFlag(parser, options.force);
}

struct BacktestCommandOptions : CommandOptions {
    bool omitsNetwork = false;
    bool printsJson = false;
};

void runBacktestCommand(const BacktestCommandOptions& options) {
    const BacktestReport report =
        runBacktest(WorkspaceContext(options.workspace), !options.omitsNetwork, makeStderrProgress());
    if (options.printsJson) {
        std::cout << report.makeSummary().dump() << '\n';
    } else {
        std::cout << formatMarkdown(report.makeTable()) << '\n' << report.describeResult() << '\n';
    }
}

void addBacktestCommand(CLI::App& app) {
    const auto [parser, options] = addCommand(
        app, "backtest", "Replay the latest orders against the published lists and baselines", runBacktestCommand);
    addWeightsOption(parser);
    addJsonFlag(parser, options.printsJson);
    parser->add_flag("--no-network", options.omitsNetwork, "Omit the neural model's features");
}

} // namespace

void addPublishingCommands(CLI::App& app) {
    addExportCommand(app);
    addBacktestCommand(app);
}

} // namespace goeswith
