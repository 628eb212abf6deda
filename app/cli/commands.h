#pragma once

#include <CLI/CLI.hpp>

/// @file
/// Each function adds the commands of one source file to the parser. In that file, a command consists of an options
/// struct, a function that runs it, and a function that binds its flags to the struct (see `addCommand`).

namespace goeswith {

/// import, sample, pack, list, unpack, relink, fetch, embed
void addCatalogCommands(CLI::App& app);
/// train, evaluate, delete-run, models
void addRunCommands(CLI::App& app);
/// recommend, complete, search
void addRecommendCommands(CLI::App& app);
/// predict, rules
void addCustomerCommands(CLI::App& app);
/// decide, filter, categories, undo, redo
void addEditCommands(CLI::App& app);
/// export, backtest
void addPublishingCommands(CLI::App& app);
/// ablate, compare, tune
void addStudyCommands(CLI::App& app);
/// survey, bandits
void addExperimentCommands(CLI::App& app);

} // namespace goeswith
