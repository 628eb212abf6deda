#include "app/cli/command_support.h"
#include "app/cli/commands.h"
#include "app/services/import/catalog_images.h"
#include "app/services/import/catalog_import.h"
#include "app/services/import/import_text.h"
#include "app/services/import/sample_import.h"
#include "app/services/pack/workspace_pack.h"
#include "app/services/review/edit_history.h"
#include "app/services/review/rule_edits.h"
#include "app/services/workspace_tables.h"
#include "core/util/error.h"

#include <format>
#include <iostream>

namespace goeswith {
namespace {

/// Prints the rejected rows and the notes on stderr, and the counts on stdout.
void printImportReport(const ImportReport& report, bool printsJson) {
    std::string diagnostics;
    for (const auto& [file, row, cause] : report.rejections) {
        diagnostics += std::format("{}: Row {}: {}\n", file, row, cause);
    }
    for (const std::string& note : report.notes) {
        diagnostics += note + '\n';
    }
    std::cerr << diagnostics;
    if (printsJson) {
        Json json = report;
        json["rejected"] = report.rejections.size();
        std::cout << json.dump(-1, ' ', false, Json::error_handler_t::replace) << '\n';
    } else {
        std::cout << describeImport(report) << '\n';
    }
}

struct ImportCommandOptions : CommandOptions {
    /// The options that map directly to fields of the request.
    ImportRequest request;
    /// Files whose format is detected.
    std::vector<std::string> files;
    /// CANONICAL=SOURCE column names.
    std::vector<std::string> columns;
    bool retiresMissingItems = false;
    bool printsJson = false;
};

void runImportCommand(const ImportCommandOptions& options) {
    ImportRequest request = options.request;
    request.columns = parseAssignments(options.columns);
    for (const std::string& file : options.files) {
        request.files.push_back({.file = file});
    }
    const bool hasNamedTable =
        std::ranges::any_of(importTableFields, [&](const auto& table) { return !(request.*table.second).empty(); });
    if (request.files.empty() && !hasNamedTable) {
        throw InputError(
            "Name a file: a shop's export by itself, or a table with --items, --interactions and the like.");
    }
    const ImportReport report = importCatalog(options.workspace, request);
    printImportReport(report, options.printsJson);
    if (report.missing.empty()) {
        return;
    }
    if (options.retiresMissingItems) {
        applyEdit(WorkspaceContext(options.workspace).getRuleRepository(), makeRetireEdit(report.missing));
    }
    std::cerr << std::format("{} earlier products are not in this import. {}\n", report.missing.size(),
                             options.retiresMissingItems ? "They are retired."
                                                         : "Explore still suggests them; --retire ends that.");
}

void addImportCommand(CLI::App& app) {
    const auto [parser, options] = addCommand(app, "import", "Import tables, creating the workspace", runImportCommand);
    addJsonFlag(parser, options.printsJson);
    parser->add_option("files", options.files, "Platform exports and other tables, whose format is detected");
    for (const auto& [table, member] : importTableFields) {
        parser->add_option(std::format("--{}", table), options.request.*member, std::format("A file of {}", table));
    }
    parser->add_flag("--retire", options.retiresMissingItems, "Stop suggesting the products that this import lacks");
    parser->add_flag("--force", options.request.force, "Import a file that is older than the last one of its kind");
    addRepeatedOption(parser, "--column", options.columns, "A column with another name in the file, as NAME=FILE_NAME");
    parser->add_option("--preprocess", options.request.preprocess, "For Amazon metadata: paper or authors");
}

struct SampleCommandOptions : CommandOptions {
    bool printsJson = false;
};

void runSampleCommand(const SampleCommandOptions& options) {
    printImportReport(createSample(options.workspace), options.printsJson);
}

void addSampleCommand(CLI::App& app) {
    const auto [parser, options] = addCommand(app, "sample", "Create the synthetic sample shop", runSampleCommand);
    addJsonFlag(parser, options.printsJson);
}

struct PackCommandOptions : CommandOptions {
    std::string file;
    PackOptions pack;
};

void runPackCommand(const PackCommandOptions& options) {
    const WorkspaceContext context(options.workspace);
    packWorkspace(context.getFeatureProvider(), options.file, options.pack, makeStderrProgress());
}

void addPackCommand(CLI::App& app) {
    const auto [parser, options] =
        addCommand(app, "pack", "Write the workspace as one file that works offline", runPackCommand);
    addWeightsOption(parser);
    parser->add_option("file", options.file, "The output file, with the extension .goeswith")->required();
    parser->add_flag("--customers", options.pack.includesCustomers, "Include the customers and their models");
    addForceFlag(parser, options.pack.force);
    parser->add_flag("--confidential", options.pack.includesConfidential, "Include cost prices and e-mail addresses");
}

struct ListCommandOptions : CommandOptions {
    WorkspaceTable table = WorkspaceTable::Items;
};

void runListCommand(const ListCommandOptions& options) {
    listTable(WorkspaceData(options.workspace), options.table,
              [](const std::vector<std::string>& cells) { std::cout << formatCsvLine(cells); });
}

void addListCommand(CLI::App& app) {
    const auto [parser, options] = addCommand(app, "list", "Print a table of the workspace as CSV", runListCommand);
    addEnumOption<WorkspaceTable>(parser, "table", options.table, workspaceTableNames, "The table")->required();
}

struct UnpackCommandOptions : CommandOptions {
    std::string file;
};

void runUnpackCommand(const UnpackCommandOptions& options) {
    unpackWorkspace(options.file, options.workspace);
}

void addUnpackCommand(CLI::App& app) {
    const auto [parser, options] = addCommand(app, "unpack", "Create a workspace from a pack file", runUnpackCommand);
    parser->add_option("file", options.file, "The pack file")->required();
}

struct RelinkCommandOptions : CommandOptions {
    std::string imageDirectory;
};

void runRelinkCommand(const RelinkCommandOptions& options) {
    std::cout << relinkImages(WorkspaceData(options.workspace), options.imageDirectory) << " photos were found.\n";
}

void addRelinkCommand(CLI::App& app) {
    const auto [parser, options] = addCommand(app, "relink", "Find photos that have moved", runRelinkCommand);
    parser->add_option("folder", options.imageDirectory, "The directory to search")->required();
}

struct FetchCommandOptions : CommandOptions {
    bool printsJson = false;
};

void runFetchCommand(const FetchCommandOptions& options) {
    const DownloadReport report = fetchImages(WorkspaceData(options.workspace), makeStderrProgress());
    for (const auto& [url, cause] : report.failures) {
        std::cerr << url << ": " << cause << ".\n";
    }
    if (options.printsJson) {
        std::cout << Json{{"fetched", report.downloadedCount}, {"failures", report.failures}}.dump() << '\n';
    } else {
        std::cout << std::format("{} photos fetched, {} failed.\n", report.downloadedCount, report.failures.size());
    }
}

void addFetchCommand(CLI::App& app) {
    const auto [parser, options] =
        addCommand(app, "fetch", "Download the photos that are given as URLs", runFetchCommand);
    addJsonFlag(parser, options.printsJson);
}

struct EmbedCommandOptions : CommandOptions {
    /// If empty, the workspace's default backbone.
    std::string backboneName;
    /// The shard's number, from 1, and the number of shards.
    std::pair<int, int> shard;
    /// If empty, all features are stored in the workspace.
    std::string shardFile;
    bool force = false;
};

void runEmbedCommand(const EmbedCommandOptions& options) {
    const WorkspaceContext context(options.workspace);
    const std::string backboneName =
        options.backboneName.empty() ? context.getData().getDefaultBackbone() : options.backboneName;
    if (options.shardFile.empty()) {
        const auto features = context.getFeatureProvider().getFeatures(backboneName, makeStderrProgress());
        std::cout << std::format("{} of {} items have photo features.\n", features->countItems(),
                                 context.getCatalog().size());
        return;
    }
    const auto [number, count] = options.shard;
    const ShardRequest request{.number = number, .count = count, .file = options.shardFile, .force = options.force};
    std::cout << embedShard(context.getDirectory(), context.getCatalog(), findBackbone(backboneName), request,
                            makeStderrProgress())
              << " photos are in the shard.\n";
}

void addEmbedCommand(CLI::App& app) {
    const auto [parser, options] =
        addCommand(app, "embed", "Compute the photo features that are missing", runEmbedCommand);
    addWeightsOption(parser);
    addForceFlag(parser, options.force);
    parser->add_option("--backbone", options.backboneName, "A backbone that \"goeswith models\" lists");
    CLI::Option* shard =
        parser->add_option("--shard", options.shard, "Only shard I of N, as I/N, from 1")->delimiter('/');
    CLI::Option* shardFile =
        parser->add_option("--out", options.shardFile, "A Parquet file for import; the workspace is only read");
    shard->needs(shardFile);
    shardFile->needs(shard);
}

} // namespace

void addCatalogCommands(CLI::App& app) {
    addImportCommand(app);
    addSampleCommand(app);
    addPackCommand(app);
    addListCommand(app);
    addUnpackCommand(app);
    addRelinkCommand(app);
    addFetchCommand(app);
    addEmbedCommand(app);
}

} // namespace goeswith
