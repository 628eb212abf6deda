#include "app/cli/command_support.h"
#include "app/cli/commands.h"
#include "app/cli/list_printer.h"
#include "app/services/catalog_lookup.h"
#include "app/services/recommendation/batch_recommendations.h"
#include "app/services/recommendation/customer_recommendations.h"
#include "app/services/recommendation/explore.h"
#include "app/services/recommendation/recommendation_text.h"
#include "app/services/training/runs.h"

#include <climits>
#include <format>
#include <future>
#include <iostream>

namespace goeswith {
namespace {

struct RecommendCommandOptions : CommandOptions {
    std::string runName;
    RankOptions ranking;
    /// If empty, the published list is printed.
    std::string targetCategory;

    // Exactly one of these four is set.
    std::string seedItemId;
    std::string imageFile;
    std::string queryFile;
    std::string customerId;

    /// The category of `imageFile`. If empty, it is predicted.
    std::string imageCategory;
    /// These two personalize the list of a seed.
    std::string personalizationRunName;
    std::string personalizationCustomerId;
    /// If set, this item's rank is explained and no list is printed.
    std::string explainedItemId;
    bool listsSimilarItems = false;
    bool usesRoundRobin = false;
};

void printCustomerList(const WorkspaceContext& context, const Run& run, CategoryIndex targetCategory,
                       const RecommendCommandOptions& options) {
    const CustomerIndex customer = getCustomerIndex(context.getData(), options.customerId);
    const auto model = context.getModelCache().loadModel(run, makeStderrProgress());
    const ScoredItems suggestions =
        recommendForCustomer(*model, *context.getRules(), customer, options.ranking.count, targetCategory).suggestions;
    if (suggestions.empty()) {
        std::cerr << "This model has nothing for the customer. content and hybrid answer for everyone.\n";
    }
    ListPrinter(context.getCatalog()).printList(options.customerId, suggestions);
}

/// Ranks the queries in batches, so memory use does not grow with the output. Reading the file overlaps with loading
/// the model, and printing a batch overlaps with ranking the next.
void printQueryLists(const WorkspaceContext& context, const Run& run, const RecommendCommandOptions& options) {
    constexpr std::size_t batchSize = 1 << 15;
    auto reading = std::async(std::launch::async, [&] { return readQueries(options.queryFile, context.getCatalog()); });
    const auto model = context.getModelCache().loadModel(run, makeStderrProgress());
    const std::vector<CategoryQuery> queries = reading.get();
    const ListPrinter printer(context.getCatalog());
    std::future<void> printing = std::async(std::launch::deferred, [] {});
    for (std::size_t offset = 0; offset < queries.size(); offset += batchSize) {
        const auto batch = std::span(queries).subspan(offset, std::min(batchSize, queries.size() - offset));
        std::vector<ScoredItems> lists =
            recommendForQueries(*model, context.getRules(), batch, options.ranking, options.usesRoundRobin);
        printing.get();
        printing = std::async(std::launch::async,
                              [&printer, batch, lists = std::move(lists)] { printer.printLists(batch, lists); });
    }
    printing.get();
}

/// Returns the category name of `options.imageFile`. Throws InputError if the catalog has no such category.
std::string resolveImageCategory(const Catalog& catalog, ImageSearch& imageSearch, const Run& run,
                                 const RecommendCommandOptions& options) {
    const Seed seed = imageSearch.makeSeed(options.imageFile, "", run.config, makeStderrProgress());
    std::string category = options.imageCategory;
    if (category.empty()) {
        category = catalog.getCategoryName(imageSearch.predictCategory(seed, run.config));
        std::cerr << "The photo's category is guessed: " << category << '\n';
    }
    getCategoryIndex(catalog, category);
    return category;
}

void printSeedList(const std::shared_ptr<const WorkspaceContext>& context, const Run& run, CategoryIndex targetCategory,
                   const RecommendCommandOptions& options) {
    const Catalog& catalog = context->getCatalog();
    ImageSearch imageSearch(context);
    RecommendRequest request;
    if (options.imageFile.empty()) {
        request.seedItem = getItemIndex(catalog, options.seedItemId);
    } else {
        request.imagePath = options.imageFile;
        request.imageCategory = resolveImageCategory(catalog, imageSearch, run, options);
    }
    if (!options.personalizationRunName.empty()) {
        request.personalization =
            Personalization{.customer = getCustomerIndex(context->getData(), options.personalizationCustomerId),
                            .run = findRunByName(context->getData(), options.personalizationRunName)};
    }
    request.targetCategory = targetCategory;
    request.options = options.ranking;
    request.usesRoundRobin = options.usesRoundRobin;
    request.needsExplanations = false;
    // The services below load the model without reporting progress.
    context->getModelCache().loadModel(run, makeStderrProgress());

    if (!options.explainedItemId.empty()) {
        const ItemIndex item = getItemIndex(catalog, options.explainedItemId);
        std::cout << describeItemRank(explainItemRank(*context, imageSearch, run, request, item)) << '\n';
        return;
    }
    const RecommendResponse response = options.listsSimilarItems ? findSimilarItems(*context, imageSearch, run, request)
                                                                 : recommendItems(*context, imageSearch, run, request);
    if (response.emptyReason) {
        std::cerr << describeEmptyList(response.emptyReason) << '\n';
    }
    ListPrinter(catalog).printList(options.imageFile.empty() ? options.seedItemId : options.imageFile,
                                   response.suggestions);
}

void runRecommendCommand(const RecommendCommandOptions& options) {
    const auto context = std::make_shared<const WorkspaceContext>(options.workspace);
    const Run run = findRunByName(context->getData(), options.runName);
    const CategoryIndex targetCategory =
        options.targetCategory.empty() ? noCategory : getCategoryIndex(context->getCatalog(), options.targetCategory);
    if (!options.customerId.empty()) {
        printCustomerList(*context, run, targetCategory, options);
        return;
    }
    validateItemModel(run);
    if (options.queryFile.empty()) {
        printSeedList(context, run, targetCategory, options);
    } else {
        printQueryLists(*context, run, options);
    }
}

void addRecommendCommand(CLI::App& app) {
    const auto [parser, options] = addCommand(app, "recommend", "Print complements as CSV", runRecommendCommand);
    addRunOption(parser, options.runName);
    RankOptions& ranking = options.ranking;
    parser->add_option("-k", ranking.count, "The length of each list")->check(CLI::Range(1, INT_MAX));
    CLI::Option* category =
        parser->add_option("--category", options.targetCategory, "The target category; without it, the published list");
    const auto setSearchMode = [&ranking](const std::string& name) {
        ranking.search = name == "hnsw" ? SearchMode::Index : SearchMode::Exact;
    };
    parser->add_option_function<std::string>("--search", setSearchMode, "exact or hnsw")
        ->check(CLI::IsMember({"exact", "hnsw"}));
    parser->add_option("--discovery", ranking.discovery, "From -1, which favors bestsellers, to 1, the long tail")
        ->check(CLI::Range(-1.0, 1.0));

    CLI::App* seedGroup = parser->add_option_group("seed")->require_option(1);
    seedGroup->add_option("--item", options.seedItemId, "An item's id");
    CLI::Option* image = seedGroup->add_option("--image", options.imageFile, "A photo from outside the catalog");
    CLI::Option* queries =
        seedGroup->add_option("--queries", options.queryFile, "A table of seed_id and category")->excludes(category);
    CLI::Option* customer = seedGroup->add_option("--customer", options.customerId, "A customer's id");

    CLI::Option* personalizationRun =
        parser->add_option("--taste", options.personalizationRunName, "A run by customer that personalizes the list");
    CLI::Option* personalizationCustomer =
        parser->add_option("--for", options.personalizationCustomerId, "The customer to personalize the list for");
    personalizationCustomer->needs(personalizationRun);
    personalizationRun->needs(personalizationCustomer)->excludes(queries, customer);
    parser->add_flag("--similar", options.listsSimilarItems, "List the nearest items of any category")
        ->excludes(queries, customer, category);
    parser
        ->add_flag("--round-robin", options.usesRoundRobin,
                   "Without a category: alternate between the complementary categories, as in the paper")
        ->excludes(customer, category);
    parser->add_option("--why", options.explainedItemId, "Print this item's rank, or why the list excludes it")
        ->excludes(queries, customer);
    parser->add_option("--seed-category", options.imageCategory, "The photo's category; predicted by default")
        ->needs(image);
}

struct CompleteCommandOptions : CommandOptions {
    std::string runName;
    std::vector<std::string> itemIds;
    /// One item is chosen for each. If empty, the categories are chosen too.
    std::vector<std::string> slotCategories;
    std::vector<std::string> excludedItemIds;
    /// The maximum total price; 0 for no limit.
    double budget = 0;
};

void runCompleteCommand(const CompleteCommandOptions& options) {
    const WorkspaceContext context(options.workspace);
    const Catalog& catalog = context.getCatalog();
    const Run run = findRunByName(context.getData(), options.runName);
    validateItemModel(run);
    const auto model = context.getModelCache().loadModel(run, makeStderrProgress());

    SetCompletionRequest request{.budget = options.budget};
    for (const std::string& id : options.itemIds) {
        request.fixedItems.push_back(getItemIndex(catalog, id));
    }
    for (const std::string& id : options.excludedItemIds) {
        request.excludedItems.push_back(getItemIndex(catalog, id));
    }
    for (const std::string& name : options.slotCategories) {
        request.slots.push_back(getCategoryIndex(catalog, name));
    }
    if (request.slots.empty()) {
        request.slots =
            selectSlotCategories(catalog, model->labelStatistics->categoryGraph, request.fixedItems, defaultSlotCount);
    }

    const std::vector<ItemIndex> items = recommendSet(*model, *context.getRules(), request);
    std::cout << "category,item_id,title,price\n";
    for (std::size_t slot = 0; slot < items.size(); ++slot) {
        const Item item = items[slot] == noItem ? Item() : catalog[items[slot]];
        std::cout << formatCsvLine({catalog.getCategoryName(request.slots[slot]), item.id, item.title,
                                    item.price ? std::format("{:.2f}", *item.price) : ""});
    }
}

void addCompleteCommand(CLI::App& app) {
    const auto [parser, options] = addCommand(app, "complete", "Complete a set", runCompleteCommand);
    addRunOption(parser, options.runName);
    addRepeatedOption(parser, "--item", options.itemIds, "A seed, or an item to keep")->required();
    addRepeatedOption(parser, "--category", options.slotCategories,
                      "A category to fill; by default, the most complementary ones");
    addRepeatedOption(parser, "--not", options.excludedItemIds, "An item to exclude");
    parser->add_option("--budget", options.budget, "The maximum price of the whole set, including the seeds")
        ->check(CLI::PositiveNumber);
}

struct SearchCommandOptions : CommandOptions {
    std::string query;
    std::size_t resultCount = 10;
};

void runSearchCommand(const SearchCommandOptions& options) {
    const auto context = std::make_shared<const WorkspaceContext>(options.workspace);
    // The search would compute missing features without reporting progress.
    context->getFeatureProvider().getFeatures(textSearchBackboneName, makeStderrProgress());
    const std::vector<ItemIndex> items = ImageSearch(context).searchByText(options.query, options.resultCount);
    std::cout << "rank,item_id,category,title\n";
    for (int rank = 0; const ItemIndex index : items) {
        const Item& item = context->getCatalog()[index];
        std::cout << formatCsvLine({std::to_string(++rank), item.id, item.category, item.title});
    }
}

void addSearchCommand(CLI::App& app) {
    const auto [parser, options] = addCommand(app, "search", "Find photos by text, with siglip", runSearchCommand);
    addWeightsOption(parser);
    parser->add_option("words", options.query, "A description of the photo")->required();
    parser->add_option("-k", options.resultCount, "The length of the list")->check(CLI::Range(1, INT_MAX));
}

} // namespace

void addRecommendCommands(CLI::App& app) {
    addRecommendCommand(app);
    addCompleteCommand(app);
    addSearchCommand(app);
}

} // namespace goeswith
