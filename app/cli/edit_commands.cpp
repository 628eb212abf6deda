#include "app/cli/command_support.h"
#include "app/cli/commands.h"
#include "app/services/review/category_edits.h"
#include "app/services/review/edit_history.h"
#include "app/services/review/rule_edits.h"
#include "core/util/error.h"

#include <iostream>

namespace goeswith {
namespace {

void applyAndPrintEdit(const WorkspaceContext& context, const WorkspaceEdit& edit) {
    applyEdit(context.getRuleRepository(), edit);
    std::cerr << "Done: " << edit.label << ". \"goeswith undo\" takes it back.\n";
}

struct DecideCommandOptions : CommandOptions {
    /// If empty, the rules are listed.
    std::optional<RuleAction> action;
    std::string itemId;
    /// If empty, the rule on `itemId` applies to every seed.
    std::string seedItemId;
    std::string targetCategory;
    std::string seedCategory;
    std::string pairFile;
};

void printRules(const WorkspaceData& data) {
    constexpr std::array scopeNames{"item", "pair", "categories"};
    std::cout << "action,scope,seed,target\n";
    for (const Rule& rule : listRules(data)) {
        std::cout << formatCsvLine({ruleActionNames.at(std::to_underlying(rule.action)),
                                    scopeNames.at(std::to_underlying(rule.scope)), rule.from, rule.to});
    }
}

std::vector<Rule> makeRequestedRules(const Catalog& catalog, RuleAction action, const DecideCommandOptions& options) {
    if (!options.pairFile.empty()) {
        return readPairRules(options.pairFile, catalog, action);
    }
    if (!options.targetCategory.empty()) {
        return {Rule{.scope = RuleScope::Categories,
                     .from = options.seedCategory,
                     .to = options.targetCategory,
                     .action = action}};
    }
    if (!options.itemId.empty()) {
        return {Rule{.scope = options.seedItemId.empty() ? RuleScope::Item : RuleScope::Pair,
                     .from = options.seedItemId,
                     .to = options.itemId,
                     .action = action}};
    }
    throw InputError(
        "Say what the rule is on: --item, --item with --seed, --category with --seed-category, or --pairs.");
}

void runDecideCommand(const DecideCommandOptions& options) {
    const WorkspaceContext context(options.workspace);
    if (!options.action) {
        printRules(context.getData());
        return;
    }
    const Catalog& catalog = context.getCatalog();
    applyAndPrintEdit(context, makeRulesEdit(catalog, makeRequestedRules(catalog, *options.action, options)));
}

void addDecideCommand(CLI::App& app) {
    const auto [parser, options] = addCommand(app, "decide", "Set a rule, or list the rules", runDecideCommand);
    addEnumOption<RuleAction>(parser, "action", options.action, ruleActionNames, "The rule's action");
    CLI::Option* item = parser->add_option("--item", options.itemId, "The suggested item");
    parser->add_option("--seed", options.seedItemId, "The seed item; by default, every seed")->needs(item);
    CLI::Option* targetCategory =
        parser->add_option("--category", options.targetCategory, "The suggested category")->excludes(item);
    CLI::Option* seedCategory = parser->add_option("--seed-category", options.seedCategory, "The seeds' category");
    seedCategory->needs(targetCategory);
    targetCategory->needs(seedCategory);
    parser->add_option("--pairs", options.pairFile, "A table of seed_id and complement_id")
        ->excludes(item, targetCategory);
}

struct FilterCommandOptions : CommandOptions {
    /// The options that map directly to fields.
    FilterOptions filters;
    /// Attributes whose value must equal the seed's.
    std::vector<std::string> sameAttributes;
    /// ATTRIBUTE=VALUE arguments.
    std::vector<std::string> requiredValues;
    std::vector<std::string> excludedValues;
    std::optional<OwnCategoryMode> ownCategory;
    std::optional<double> discovery;
    bool clearsFilters = false;
};

std::vector<AttributeFilter> makeAttributeFilters(const FilterCommandOptions& options) {
    std::vector<AttributeFilter> filters;
    filters.reserve(options.sameAttributes.size() + options.requiredValues.size() + options.excludedValues.size());
    for (const std::string& attribute : options.sameAttributes) {
        filters.push_back({.name = attribute});
    }
    for (const std::string& argument : options.requiredValues) {
        const auto [attribute, value] = parseAssignment(argument);
        filters.push_back({.name = attribute, .comparison = AttributeFilter::Comparison::Is, .value = value});
    }
    for (const std::string& argument : options.excludedValues) {
        const auto [attribute, value] = parseAssignment(argument);
        filters.push_back({.name = attribute, .comparison = AttributeFilter::Comparison::IsNot, .value = value});
    }
    return filters;
}

void runFilterCommand(const FilterCommandOptions& options) {
    const WorkspaceContext context(options.workspace);
    const FilterOptions storedFilters = context.getRules()->filters;
    FilterOptions filters = options.filters;
    filters.attributes = makeAttributeFilters(options);
    const bool replacesFilters = filters.countActive() > 0 || options.clearsFilters;
    if (!replacesFilters) {
        filters = storedFilters;
    }
    // The two settings of published lists keep their stored values unless their own options are given.
    filters.discovery = options.discovery.value_or(storedFilters.discovery);
    filters.ownCategory = options.ownCategory.value_or(storedFilters.ownCategory);
    if (replacesFilters || options.discovery || options.ownCategory) {
        applyAndPrintEdit(context, makeFiltersEdit(context.getCatalog(), filters));
    }
    std::cout << Json(context.getRules()->filters).dump() << '\n';
}

void addFilterCommand(CLI::App& app) {
    const auto [parser, options] = addCommand(app, "filter", "Replace the filters, or print them", runFilterCommand);
    FilterOptions& filters = options.filters;
    parser->add_flag("--in-stock", filters.inStock, "Exclude items that are sold out");
    parser->add_flag("--distinct", filters.distinct, "Exclude near-duplicates from each list");
    parser->add_option("--min-price", filters.minPrice, "The minimum price")->check(CLI::PositiveNumber);
    parser->add_option("--max-price", filters.maxPrice, "The maximum price")->check(CLI::PositiveNumber);
    parser->add_option("--min-ratio", filters.minRatio, "The minimum multiple of the seed's price")
        ->check(CLI::PositiveNumber);
    parser->add_option("--max-ratio", filters.maxRatio, "The maximum multiple of the seed's price")
        ->check(CLI::PositiveNumber);
    parser->add_option("--min-rating", filters.minRating, "The minimum rating")->check(CLI::PositiveNumber);
    addRepeatedOption(parser, "--same", options.sameAttributes, "An attribute that must equal the seed's");
    addRepeatedOption(parser, "--is", options.requiredValues, "ATTRIBUTE=VALUE that must hold");
    addRepeatedOption(parser, "--not", options.excludedValues, "ATTRIBUTE=VALUE that must not hold");
    addEnumOption<OwnCategoryMode>(parser, "--own-category", options.ownCategory, ownCategoryModeNames,
                                   "Whether published lists may contain the product's own category");
    parser
        ->add_option("--discovery", options.discovery,
                     "For published lists: from -1, which favors bestsellers, to 1, the long tail")
        ->check(CLI::Range(-1.0, 1.0));
    parser->add_flag("--clear", options.clearsFilters, "Remove every filter");
}

struct CategoriesCommandOptions : CommandOptions {
    std::optional<int> depth;
    std::vector<std::string> mergedCategories;
    std::string mergedName;
    bool clustersItems = false;
};

WorkspaceEdit makeRequestedCategoryEdit(const WorkspaceContext& context, const CategoriesCommandOptions& options) {
    if (options.depth) {
        return makeCategoryDepthEdit(context.getData(), *options.depth);
    }
    if (options.clustersItems) {
        return makeClusteringEdit(context.getFeatureProvider(), makeStderrProgress());
    }
    return makeCategoryMergeEdit(context.getData(), options.mergedCategories, options.mergedName);
}

void runCategoriesCommand(const CategoriesCommandOptions& options) {
    if (options.depth || options.clustersItems || !options.mergedCategories.empty()) {
        const WorkspaceContext context(options.workspace);
        applyAndPrintEdit(context, makeRequestedCategoryEdit(context, options));
    }
    // Loaded after the edit, since a catalog is immutable.
    const WorkspaceData data(options.workspace);
    const Catalog& catalog = data.getCatalog();
    std::cout << "category,items\n";
    for (CategoryIndex category = 0; category < catalog.getCategoryCount(); ++category) {
        std::cout << formatCsvLine(
            {catalog.getCategoryName(category), std::to_string(catalog.getCategoryItems(category).size())});
    }
}

void addCategoriesCommand(CLI::App& app) {
    const auto [parser, options] =
        addCommand(app, "categories", "List, truncate, merge or create categories", runCategoriesCommand);
    addWeightsOption(parser);
    CLI::Option* depth = parser->add_option("--depth", options.depth, "The number of path levels to keep; 0 for all")
                             ->check(CLI::Range(0, 100));
    CLI::Option* merge = addRepeatedOption(parser, "--merge", options.mergedCategories, "A category to merge");
    CLI::Option* mergedName = parser->add_option("--into", options.mergedName, "The merged category's name");
    merge->needs(mergedName)->excludes(depth);
    parser->add_flag("--cluster", options.clustersItems, "Cluster the items that have no category")
        ->excludes(merge, depth);
}

void runUndoCommand(const CommandOptions& options) {
    const auto edit = undoEdit(WorkspaceContext(options.workspace).getRuleRepository());
    if (!edit) {
        throw InputError("No edit is left to be undone.");
    }
    std::cout << "Undone: " << edit->label << ".\n";
}

void runRedoCommand(const CommandOptions& options) {
    const auto edit = redoEdit(WorkspaceContext(options.workspace).getRuleRepository());
    if (!edit) {
        throw InputError("No edit is left to be redone.");
    }
    std::cout << "Redone: " << edit->label << ".\n";
}

} // namespace

void addEditCommands(CLI::App& app) {
    addDecideCommand(app);
    addFilterCommand(app);
    addCategoriesCommand(app);
    addCommand(app, "undo", "Undo the last edit", runUndoCommand);
    addCommand(app, "redo", "Redo the last edit that was undone", runRedoCommand);
}

} // namespace goeswith
