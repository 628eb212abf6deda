#include "app/cli/command_support.h"
#include "app/cli/commands.h"
#include "app/services/recommendation/customer_recommendations.h"
#include "core/util/strings.h"

#include <format>
#include <iostream>

namespace goeswith {
namespace {

struct PredictCommandOptions : CommandOptions {
    std::string runName;
    std::string queryFile;
};

void runPredictCommand(const PredictCommandOptions& options) {
    const WorkspaceContext context(options.workspace);
    const ReportTable table = predictRatings(*loadModelByName(context, options.runName), options.queryFile);
    std::string csv = formatCsvLine(table.header);
    for (const auto& row : table.rows) {
        csv += formatCsvLine(row);
    }
    std::cout << csv;
}

void addPredictCommand(CLI::App& app) {
    const auto [parser, options] = addCommand(app, "predict", "Predict ratings", runPredictCommand);
    addRunOption(parser, options.runName);
    parser->add_option("--queries", options.queryFile, "A table of customer_id and item_id")->required();
}

struct RulesCommandOptions : CommandOptions {
    MiningOptions mining;
};

void runRulesCommand(const RulesCommandOptions& options) {
    const WorkspaceData data(options.workspace);
    const Catalog& catalog = data.getCatalog();
    std::string csv = "antecedent,consequent,support,confidence,lift,count,antecedent_titles,consequent_title\n";
    for (const AssociationRule& rule : mineBasketRules(data.getSnapshot(), options.mining)) {
        std::vector<std::string> ids;
        std::vector<std::string> titles;
        for (const ItemIndex item : rule.antecedent) {
            ids.push_back(catalog[item].id);
            titles.push_back(catalog[item].title);
        }
        const Item& consequent = catalog[rule.consequent];
        csv += formatCsvLine({joinStrings(ids, "|"), consequent.id, std::format("{:.9g}", rule.support),
                              std::format("{:.9g}", rule.confidence), std::format("{:.9g}", rule.lift),
                              std::to_string(rule.basketCount), joinStrings(titles, "|"), consequent.title});
    }
    std::cout << csv;
}

void addRulesCommand(CLI::App& app) {
    const auto [parser, options] =
        addCommand(app, "rules", "Print the baskets' association rules as CSV", runRulesCommand);
    MiningOptions& mining = options.mining;
    parser->add_option("--support", mining.minSupport, "The minimum fraction of baskets that contain a rule's items")
        ->check(CLI::Range(0.0, 1.0))
        ->capture_default_str();
    parser->add_option("--confidence", mining.minConfidence, "The minimum confidence")
        ->check(CLI::Range(0.0, 1.0))
        ->capture_default_str();
    parser->add_option("--length", mining.maxLength, "The maximum number of items in a rule")
        ->check(CLI::Range(2, 1000));
    addEnumOption<RuleDirection>(parser, "--direction", mining.direction, ruleDirectionNames,
                                 "Keep only rules toward the cheaper or the more frequent item");
}

} // namespace

void addCustomerCommands(CLI::App& app) {
    addPredictCommand(app);
    addRulesCommand(app);
}

} // namespace goeswith
