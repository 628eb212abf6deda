#include "app/services/workspace_tables.h"

#include "core/evaluation/protocol.h"
#include "database/stores/history_store.h"
#include "database/stores/link_store.h"
#include "database/stores/run_store.h"

#include <format>
#include <ranges>

namespace goeswith {
namespace {

/// Returns the shortest fixed-point representation that round-trips.
std::string formatNumber(std::floating_point auto number) {
    std::array<char, 400> digits{};
    return {digits.data(), std::to_chars(digits.begin(), digits.end(), number, std::chars_format::fixed).ptr};
}

std::string formatNumber(std::optional<double> number) {
    return number ? formatNumber(*number) : "";
}

void listItems(const WorkspaceData& data, const RowSink& addRow) {
    addRow({"id", "title", "category", "price", "stock", "status", "image"});
    for (const Item& item : data.getCatalog().getItems()) {
        addRow({item.id, item.title, item.category, formatNumber(item.price), formatNumber(item.stock),
                std::array{"offered", "hidden", "retired"}.at(std::to_underlying(item.status)), item.image});
    }
}

void listOrders(const WorkspaceData& data, const RowSink& addRow) {
    addRow({"order_id", "item_id", "quantity"});
    Workspace workspace(data.getDirectory());
    forEachPurchase(workspace, data.getCatalog(), [&](const std::string& orderId, const Interaction& purchase) {
        addRow({orderId, data.getCatalog()[purchase.item].id, formatNumber(purchase.quantity)});
    });
}

void listLinks(const WorkspaceData& data, const RowSink& addRow) {
    addRow({"seed_id", "rank", "complement_id", "origin"});
    const Catalog& catalog = data.getCatalog();
    Workspace workspace(data.getDirectory());
    const std::vector<Listing> listings = loadListings(workspace, catalog, getPrimaryPlatform(workspace));
    for (const auto& [item, listing] : std::views::zip(catalog.getItems(), listings)) {
        if (listing.presence == Presence::Deleted || item.status == ItemStatus::Retired) {
            continue;
        }
        for (int rank = 0; const Link& link : listing.links.live) {
            addRow({item.id, std::to_string(++rank), link.item == noItem ? link.text : catalog[link.item].id,
                    link.origin == LinkOrigin::HandPicked ? "hand-picked" : "goeswith"});
        }
    }
}

void listLabels(const WorkspaceData& data, const RowSink& addRow) {
    addRow({"seed_id", "complement_id", "weight"});
    for (const ItemPair& pair : selectTrainingPairs(data.getSnapshot(), {})) {
        addRow({data.getCatalog()[pair.seedItem].id, data.getCatalog()[pair.complement].id, formatNumber(pair.weight)});
    }
}

void listSplit(const WorkspaceData& data, const RowSink& addRow) {
    addRow({"item_id", "part"});
    for (const Item& item : data.getCatalog().getItems()) {
        addRow({item.id, std::array{"train", "validation", "test"}.at(std::to_underlying(item.split))});
    }
}

void listQueries(const WorkspaceData& data, const RowSink& addRow) {
    addRow({"seed_id", "category"});
    for (const CategoryQuery& query : getHeldOutQueries(data.getSnapshot(), DataSplit::Test)) {
        addRow({data.getCatalog()[query.seedItem].id, data.getCatalog().getCategoryName(query.target)});
    }
}

void listRunRows(const WorkspaceData& data, const RowSink& addRow) {
    addRow({"name", "model", "seed", "refit", "validation", "epochs", "seconds", "fingerprint", "finished"});
    Workspace workspace(data.getDirectory());
    for (const Run& run : loadRuns(workspace)) {
        addRow({run.name, run.config.modelName, std::to_string(run.config.randomSeed),
                std::format("{}", run.config.refit), formatNumber(run.validationNdcg), std::to_string(run.epochCount),
                std::format("{:.1f}", run.durationSeconds), run.getFingerprint(), run.finishTime});
    }
}

} // namespace

void listTable(const WorkspaceData& data, WorkspaceTable table, const RowSink& addRow) {
    constexpr std::array listFunctions{listItems, listOrders,  listLinks,  listLabels,
                                       listSplit, listQueries, listRunRows};
    static_assert(listFunctions.size() == workspaceTableNames.size());
    listFunctions.at(std::to_underlying(table))(data, addRow);
}

} // namespace goeswith
