#include "app/cli/command_line.h"

#include "app/cli/command_support.h"
#include "app/cli/commands.h"
#include "app/jobs/logging.h"
#include "app/jobs/worker.h"
#include "app/services/pack/workspace_pack.h"
#include "core/util/error.h"

#include <iostream>

namespace goeswith {
namespace {

void runWorkerCommand(const CommandOptions& options) {
    runWorker(options.workspace);
}

std::unique_ptr<CLI::App> makeParser() {
    auto app = std::make_unique<CLI::App>("GoesWith finds complementary products.", "goeswith");
    app->footer("Without a command, goeswith [WORKSPACE] opens the window on a workspace that exists.");
    app->set_version_flag("--version", GOESWITH_VERSION);
    app->require_subcommand(1);
    // In the order of --help.
    addCatalogCommands(*app);
    addRunCommands(*app);
    addRecommendCommands(*app);
    addCustomerCommands(*app);
    addEditCommands(*app);
    addPublishingCommands(*app);
    addStudyCommands(*app);
    addExperimentCommands(*app);
    // An empty group hides the command from --help.
    addCommand(*app, "worker", "", runWorkerCommand).parser->group("");
    return app;
}

} // namespace

bool isWorkspaceArgument(std::string_view argument) {
    std::error_code errorCode;
    if (!std::filesystem::is_directory(argument, errorCode) && !argument.ends_with(packExtension)) {
        return false;
    }
    return makeParser()->get_subcommands([&](CLI::App* command) { return command->get_name() == argument; }).empty();
}

bool needsGuiApplication(std::string_view command) {
    return std::ranges::contains(std::array{"sample", "ablate", "compare", "bandits", "worker"}, command);
}

int runCommandLine(int argumentCount, char** arguments) {
    const std::unique_ptr<CLI::App> app = makeParser();
    try {
        app->parse(argumentCount, arguments);
        if (!std::cout.flush()) {
            throw std::runtime_error("The output could not be written.");
        }
        return 0;
    } catch (const CLI::ParseError& error) {
        return app->exit(error) == 0 ? 0 : 2;
    } catch (const std::exception& error) {
        logException(arguments[1], error);
        std::cerr << "goeswith: " << error.what() << '\n';
        return dynamic_cast<const InputError*>(&error) != nullptr ? 2 : 1;
    }
}

} // namespace goeswith
