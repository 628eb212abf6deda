#pragma once

#include <string_view>

namespace goeswith {

/// Whether the first argument names a directory or a pack file to open in the window. A command name takes precedence.
bool isWorkspaceArgument(std::string_view argument);
/// Whether `command` draws images or figures. Other commands skip the start-up time of a QGuiApplication.
bool needsGuiApplication(std::string_view command);

/// Parses the arguments and runs the command. Returns 0 on success, 2 for invalid input or usage, and otherwise 1.
int runCommandLine(int argumentCount, char** arguments);

} // namespace goeswith
