#include "app/services/publishing/backtest_service.h"

#include "app/services/training/link_model_training.h"
#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "core/data/baskets.h"
#include "core/links/list_builder.h"
#include "core/links/service_products.h"
#include "core/models/registry/model_registry.h"
#include "core/util/error.h"
#include "core/util/parallel.h"
#include "database/stores/link_store.h"

#include <format>

namespace goeswith {
namespace {

/// The fraction of the orders that is used for training.
constexpr double historyShare = 0.8;
constexpr std::size_t minQueryCount = 20;

/// Returns a snapshot in which every product is available, because the current stock does not apply to past orders.
/// Service products are removed from the baskets, because they would be trivial hits for every baseline.
CatalogSnapshot makeReplaySnapshot(const CatalogSnapshot& snapshot) {
    std::vector<Item> items = snapshot.catalog.getItems();
    for (Item& item : items) {
        item.status = ItemStatus::Offered;
        item.stock.reset();
    }
    CatalogSnapshot replay{.catalog = Catalog(std::move(items)), .basketSources = snapshot.basketSources};
    const std::vector<bool> isService = findServiceProducts(snapshot.catalog);
    for (std::size_t row = 0; row < snapshot.baskets.getRowCount(); ++row) {
        for (const SparseEntry entry : snapshot.baskets[row]) {
            if (!isService[entry.column]) {
                replay.baskets.addEntry(entry.column);
            }
        }
        replay.baskets.endRow();
    }
    return replay;
}

/// Returns the basket rows of the sets or of the orders, sorted by time and then by the hash of their id.
std::vector<int> sortBaskets(const CatalogSnapshot& snapshot, bool selectsSets) {
    std::vector<std::tuple<std::int64_t, std::string, int>> keys;
    for (const auto& [row, source] : std::views::enumerate(snapshot.basketSources)) {
        if (source.isSet == selectsSets) {
            keys.emplace_back(source.time, computeSha256(source.id.empty() ? std::to_string(row) : source.id), row);
        }
    }
    std::ranges::sort(keys);
    return keys | std::views::elements<2> | std::ranges::to<std::vector>();
}

/// Trains `config` on `dataset` without storing a run, and returns each item's published list.
LinkLists trainAndListLinks(const Dataset& dataset, const TrainingConfig& config, bool usesNetwork,
                            const FilterOptions& filters, const ProgressCallbacks& callbacks) {
    const ModelDefinition& definition = findModel(config.modelName);
    std::unique_ptr<Recommender> network;
    int epochCount = 0;
    if (usesNetwork && definition.open && hasComplementLabels(*dataset.snapshot, config)) {
        const TrainingResult trainingResult = definition.fit(dataset, config, {.onProgress = callbacks.onProgress});
        network = definition.open(definition.prepare(trainingResult.modelFile, dataset, config), dataset, config);
        epochCount = trainingResult.epochCount;
    }
    const LinkScorer scorer(std::make_shared<const ContentIndex>(dataset),
                            trainLinkModel(dataset, config, network.get(), epochCount, callbacks), network.get());
    const auto rules = std::make_shared<RuleSet>();
    rules->filters = {.ownCategory = filters.ownCategory, .discovery = filters.discovery};
    const ListBuilder builder(
        dataset, std::make_shared<const LinkTable>(scorer.scoreCatalog(callbacks)),
        [&]() -> const LinkScorer& { return scorer; }, rules);
    const Catalog& catalog = dataset.getCatalog();
    LinkLists lists(catalog.size());
    parallelFor(lists.size(), [&](std::size_t index) {
        const auto item = static_cast<ItemIndex>(index);
        const ScoredItems list = builder.buildList(
            {.item = item}, CandidateFilter(catalog, *rules, catalog[item], item), {.count = publishedListLength});
        lists[item].append_range(list | std::views::transform(&ScoredItem::item));
    });
    return lists;
}

LinkLists loadLiveLinks(const WorkspaceData& data) {
    Workspace workspace(data.getDirectory());
    LinkLists lists;
    for (const Listing& listing : loadListings(workspace, data.getCatalog(), getPrimaryPlatform(workspace))) {
        lists.emplace_back().append_range(listing.links.live | std::views::transform(&Link::item) |
                                          std::views::filter([](ItemIndex item) { return item != noItem; }));
    }
    return lists;
}

} // namespace

BacktestReport runBacktest(const WorkspaceContext& context, bool usesNetwork, const ProgressCallbacks& callbacks) {
    const CatalogSnapshot replay = makeReplaySnapshot(context.getSnapshot());
    BacktestReport report{.replaysSets = std::ranges::all_of(replay.basketSources, &BasketSource::isSet),
                          .isChronological = !sortDatedBaskets(replay).empty()};
    std::vector<int> rows = sortBaskets(replay, report.replaysSets);
    report.earlierOrderCount = static_cast<std::size_t>(static_cast<double>(rows.size()) * historyShare);
    report.laterOrderCount = rows.size() - report.earlierOrderCount;
    SparseMatrix laterBaskets;
    for (const int row : rows | std::views::drop(report.earlierOrderCount)) {
        laterBaskets.addRow(replay.baskets[row]);
    }
    rows.resize(report.earlierOrderCount);
    if (!report.replaysSets) {
        rows.append_range(sortBaskets(replay, true));
    }
    const auto history = std::make_shared<const CatalogSnapshot>(
        selectBaskets(replay, std::move(rows), context.getSnapshot().listedPairs));
    const FilterOptions filters = context.getRules()->filters;
    const Backtest backtest(*history, laterBaskets, admitsOwnCategory(context.getCatalog(), filters.ownCategory));
    for (std::size_t group = 0; group < seedGroupCount; ++group) {
        report.queryCounts[group] = backtest.getQueryCount(static_cast<SeedGroup>(group));
    }
    if (report.queryCounts.front() < minQueryCount) {
        throw InputError(std::format("A backtest needs at least {} products that were bought with another in the "
                                     "latest fifth of the orders. Those {} orders have {}. Import more orders.",
                                     minQueryCount, report.laterOrderCount, report.queryCounts.front()));
    }

    const std::vector<Run> runs = listRuns(context.getData());
    const Run* publishedRun = findPublishedRun(runs);
    const TrainingConfig config =
        publishedRun != nullptr ? publishedRun->config : makeDefaultRefitConfig(context.getData());
    Dataset dataset = context.getFeatureProvider().getDataset(config, callbacks);
    dataset.snapshot = history;
    std::vector<LinkLists> lists;
    const auto addRow = [&](const char* key, const char* label, LinkLists rowLists) {
        report.rows.push_back({.key = key, .label = label, .metrics = backtest.evaluateLists(rowLists)});
        lists.push_back(std::move(rowLists));
    };
    addRow("goeswith", "GoesWith", trainAndListLinks(dataset, config, usesNetwork, filters, callbacks));
    callbacks.onProgress("Replaying the orders", 0);
    addRow("co-purchase", "Frequently bought together", backtest.listCoPurchases());
    addRow("bestsellers", "Bestsellers", backtest.listBestsellers());
    if (LinkLists liveLinks = loadLiveLinks(context.getData()); !std::ranges::all_of(liveLinks, std::ranges::empty)) {
        addRow("shop", "The shop's present links", std::move(liveLinks));
    }
    const auto getScore = [](const BacktestReport::Row& row) { return row.metrics.ndcg.front().mean; };
    report.bestBaselineRow =
        std::ranges::max_element(report.rows.begin() + 1, report.rows.end(), {}, getScore) - report.rows.begin();
    report.difference = backtest.compareLists(lists.front(), lists[report.bestBaselineRow]);
    return report;
}

} // namespace goeswith
