#include "database/stores/catalog_store.h"

#include "core/data/baskets.h"
#include "core/links/link.h"
#include "core/rules/rule.h"
#include "database/stores/alias_store.h"
#include "database/stores/history_store.h"

#include <simdjson.h>

#include <algorithm>
#include <format>
#include <set>

namespace goeswith {
namespace {

std::string resolveImagePath(const Workspace& workspace, const std::string& stored) {
    if (!isUrl(stored)) {
        return stored.empty() ? stored : (workspace.getDirectory() / stored).generic_string();
    }
    const Path downloadedPath = workspace.getDownloadedImagePath(stored);
    return std::filesystem::exists(downloadedPath) ? downloadedPath.generic_string() : stored;
}

std::vector<ItemIndex> makeEmptyKeyIndex(Connection& connection) {
    const std::int64_t lastKey = connection.queryInteger("SELECT max(key) FROM items");
    if (lastKey != connection.queryInteger("SELECT count(*) FROM items") ||
        connection.queryInteger("SELECT min(key) FROM items") < 0) {
        throw CorruptDatabaseError(std::format(
            "The workspace's items are damaged: their keys are not 1 to {}. Import them again into a new workspace.",
            lastKey));
    }
    return std::vector<ItemIndex>(lastKey + 1, noItem);
}

void resolveMergedKeys(Connection& connection, std::vector<ItemIndex>& indexByKey) {
    for (Statement row = connection.prepare("SELECT key, merged_into FROM items WHERE merged_into IS NOT NULL");
         row.step();) {
        indexByKey[row.getInteger(0)] = getItemIndex(indexByKey, row.getInteger(1));
    }
}

Catalog loadCatalog(Workspace& workspace, std::vector<ItemIndex>& indexByKey) {
    const CategoryPlan plan = loadCategoryPlan(workspace);
    std::vector<Item> items;
    items.reserve(indexByKey.size());
    Statement row =
        workspace.getConnection().prepare("SELECT key, id, title, iif(category = '', cluster, category), image, "
                                          "price, stock, rating, attributes, part, iif(is_retired, 2, status) "
                                          "FROM items WHERE merged_into IS NULL ORDER BY id");
    while (row.step()) {
        indexByKey[row.getInteger(0)] = static_cast<ItemIndex>(items.size());
        items.push_back({.id = row.getText(1),
                         .title = row.getText(2),
                         .category = plan.resolveCategory(row.getView(3)),
                         .image = resolveImagePath(workspace, row.getText(4)),
                         .price = row.getReal(5),
                         .stock = row.getReal(6),
                         .rating = row.getReal(7),
                         .attributes = parseAttributes(row.getView(8)),
                         .split = static_cast<DataSplit>(row.getInteger(9)),
                         .status = static_cast<ItemStatus>(row.getInteger(10))});
    }
    resolveMergedKeys(workspace.getConnection(), indexByKey);
    return Catalog(std::move(items), loadFormerIds(workspace));
}

/// Loads distinct pairs, sorted by seed and complement. `query` selects the seed's key, the complement's key and a
/// weight.
ItemPairs loadPairs(Connection& connection, std::span<const ItemIndex> indexByKey, const std::string& query) {
    SparseMatrix seedByPair;
    std::vector<ItemIndex> complements;
    for (Statement row = connection.prepare(query); row.step();) {
        seedByPair.addEntry(getItemIndex(indexByKey, row.getInteger(0)),
                            static_cast<float>(row.getReal(2).value_or(1)));
        seedByPair.endRow();
        complements.push_back(getItemIndex(indexByKey, row.getInteger(1)));
    }
    // Transposing groups the pairs by seed in linear time.
    const SparseMatrix pairsBySeed = seedByPair.transpose(complements.empty() ? 0 : indexByKey.size());
    ItemPairs pairs;
    pairs.reserve(complements.size());
    for (ItemIndex seedItem = 0; seedItem < static_cast<ItemIndex>(pairsBySeed.getRowCount()); ++seedItem) {
        const auto firstPairIndex = std::ssize(pairs);
        for (const auto [pairIndex, weight] : pairsBySeed[seedItem]) {
            if (complements[pairIndex] != seedItem) {
                pairs.push_back({.seedItem = seedItem, .complement = complements[pairIndex], .weight = weight});
            }
        }
        std::ranges::sort(pairs.begin() + firstPairIndex, pairs.end(), {}, &ItemPair::complement);
    }
    pairs.erase(std::ranges::unique(pairs, {}, getPairKey).begin(), pairs.end());
    return pairs;
}

ItemPairs loadDecisionPairs(Connection& connection, std::span<const ItemIndex> indexByKey, RuleAction firstAction,
                            RuleAction secondAction) {
    return loadPairs(connection, indexByKey,
                     std::format("SELECT a.key, b.key, 1 FROM rules CROSS JOIN items a ON a.id = rules.source CROSS "
                                 "JOIN items b ON b.id = target WHERE scope = {} AND action IN ({}, {})",
                                 static_cast<int>(RuleScope::Pair), static_cast<int>(firstAction),
                                 static_cast<int>(secondAction)));
}

SparseMatrix loadSetRows(Connection& connection, std::span<const ItemIndex> indexByKey,
                         std::vector<BasketSource>& sources) {
    SparseMatrix sets;
    std::string currentSetId;
    std::set<ItemIndex> members;
    const auto finishSet = [&] {
        for (const ItemIndex item : members) {
            sets.addEntry(item);
        }
        if (!std::exchange(members, {}).empty()) {
            sets.endRow();
            sources.push_back({.id = currentSetId, .isSet = true});
        }
    };
    for (Statement row = connection.prepare("SELECT set_id, item FROM set_members ORDER BY set_id"); row.step();) {
        if (row.getView(0) != currentSetId) {
            finishSet();
            currentSetId = row.getView(0);
        }
        members.insert(getItemIndex(indexByKey, row.getInteger(1)));
    }
    finishSet();
    return sets;
}

} // namespace

ItemIndex getItemIndex(std::span<const ItemIndex> indexByKey, std::int64_t key) {
    if (key < 0 || key >= std::ssize(indexByKey) || indexByKey[key] == noItem) {
        throw CorruptDatabaseError(std::format("The workspace refers to the item key {}, which does not exist. Import "
                                               "its tables again into a new workspace.",
                                               key));
    }
    return indexByKey[key];
}

std::vector<Attribute> parseAttributes(std::string_view json) {
    std::vector<Attribute> attributes;
    if (json != "{}") {
        thread_local simdjson::dom::parser parser;
        for (const auto [name, value] : simdjson::dom::object(parser.parse(json.data(), json.size()))) {
            attributes.push_back({std::string(name), std::string(value.get_string().value())});
        }
        std::ranges::sort(attributes, {}, &Attribute::name);
    }
    return attributes;
}

std::vector<ItemIndex> loadIndexByKey(Workspace& workspace, const Catalog& catalog) {
    std::vector<ItemIndex> indexByKey = makeEmptyKeyIndex(workspace.getConnection());
    for (Statement row = workspace.getConnection().prepare("SELECT key, id FROM items"); row.step();) {
        indexByKey.at(row.getInteger(0)) = catalog.findItem(row.getView(1)).value_or(noItem);
    }
    resolveMergedKeys(workspace.getConnection(), indexByKey);
    return indexByKey;
}

CatalogSnapshot loadSnapshot(Workspace& workspace) {
    Connection& connection = workspace.getConnection();
    const Transaction transaction(connection, Transaction::Mode::Read);
    std::vector<ItemIndex> indexByKey = makeEmptyKeyIndex(connection);
    CatalogSnapshot snapshot{loadCatalog(workspace, indexByKey)};
    snapshot.baskets = loadSetRows(connection, indexByKey, snapshot.basketSources);
    SparseMatrix orders;
    snapshot.history = loadHistory(workspace, indexByKey, orders, snapshot.basketSources);
    snapshot.listedPairs =
        mergePairs(loadPairs(connection, indexByKey, "SELECT seed, complement, weight FROM pairs"),
                   loadPairs(connection, indexByKey,
                             std::format("SELECT seed, item, 1 FROM shop_links WHERE item IS NOT NULL AND origin = {}",
                                         std::to_underlying(LinkOrigin::HandPicked))));
    snapshot.pairs = deriveLabels(snapshot.catalog, snapshot.baskets, snapshot.listedPairs, orders);
    snapshot.baskets.appendRows(std::move(orders));
    snapshot.approvedPairs = loadDecisionPairs(connection, indexByKey, RuleAction::Approve, RuleAction::Pin);
    snapshot.rejectedPairs = loadDecisionPairs(connection, indexByKey, RuleAction::Reject, RuleAction::Hide);
    return snapshot;
}

CategoryPlan loadCategoryPlan(Workspace& workspace) {
    const Json stored = workspace.getSetting(categoriesSetting);
    return stored.is_null() ? CategoryPlan() : stored.get<CategoryPlan>();
}

std::vector<std::string> loadCategoryPaths(Workspace& workspace) {
    std::vector<std::string> paths;
    for (Statement row = workspace.getConnection().prepare(
             "SELECT DISTINCT iif(category = '', cluster, category) AS path FROM items "
             "WHERE merged_into IS NULL AND path != ''");
         row.step();) {
        paths.push_back(row.getText(0));
    }
    return paths;
}

int loadMaxCategoryDepth(Workspace& workspace) {
    return static_cast<int>(workspace.getConnection().queryInteger(
        "SELECT 1 + max(length(category) - length(replace(category, '>', ''))) FROM items"));
}

std::map<std::string, std::vector<std::string>> loadSets(Workspace& workspace, std::string_view prefix) {
    std::map<std::string, std::vector<std::string>> sets;
    Statement row = workspace.getConnection().prepare(
        "SELECT set_id, id FROM set_members JOIN items ON key = item WHERE set_id >= ? ORDER BY set_id", prefix);
    while (row.step() && row.getView(0).starts_with(prefix)) {
        sets[row.getText(0)].push_back(row.getText(1));
    }
    return sets;
}

void deleteSetsWithPrefix(Workspace& workspace, std::string_view prefix) {
    workspace.getConnection()
        .prepare("DELETE FROM set_members WHERE substr(set_id, 1, length(?1)) = ?1", prefix)
        .step();
}

bool hasImportedFeatures(Workspace& workspace) {
    return workspace.getConnection().queryInteger("SELECT EXISTS (SELECT 1 FROM imported_features)") != 0;
}

ImageFeatures loadImportedFeatures(Workspace& workspace, const Catalog& catalog) {
    ImageFeatures features;
    Statement row =
        workspace.getConnection().prepare("SELECT id, vector FROM imported_features JOIN items ON key = item");
    while (row.step()) {
        if (features.matrix.empty()) {
            features.matrix = Matrix(catalog.size(), row.getView(1).size() / sizeof(float));
        }
        if (const auto item = catalog.findItem(row.getView(0))) {
            const auto target = features.matrix.getRow(*item);
            row.getView(1).copy(reinterpret_cast<char*>(target.data()), target.size_bytes());
        }
    }
    return features;
}

} // namespace goeswith
