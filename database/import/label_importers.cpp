#include "core/data/catalog.h"
#include "core/util/error.h"
#include "core/util/strings.h"
#include "database/formats/number_column.h"
#include "database/import/builtin_formats.h"
#include "database/stores/item_store.h"
#include "database/stores/label_store.h"

#include <format>
#include <set>

namespace goeswith {
namespace {

/// A set of n items yields n² pairs.
constexpr std::size_t maxSetSize = 2000;

ColumnSpec makeItemIdColumnSpec() {
    return {"item_id", true, {"id", "product_id", "sku"}};
}

DataSplit parseDataSplit(std::string_view cell) {
    static const std::map<std::string, DataSplit> names{
        {"train", DataSplit::Train},    {"training", DataSplit::Train},   {"validation", DataSplit::Validation},
        {"val", DataSplit::Validation}, {"valid", DataSplit::Validation}, {"test", DataSplit::Test}};
    const auto found = names.find(toLowerCase(cell));
    if (found == names.end()) {
        throw RowError(std::format("The part \"{}\" is not train, validation or test.", truncateText(cell)));
    }
    return found->second;
}

struct WeightedPair {
    std::int64_t seedKey = 0;
    std::int64_t complementKey = 0;
    double weight = 1;

    auto operator<=>(const WeightedPair&) const = default;
};

/// The weights of repeated pairs are summed.
void importPairs(ImportContext& import, const Table& table) {
    const auto seedColumn = table.findColumn("seed_id");
    const auto complementColumn = table.findColumn("complement_id");
    const NumberColumn weights(table, "weight");
    std::vector<WeightedPair> pairs;
    table.forEachRow(import.rejections, [&](std::size_t row) {
        const std::int64_t seedKey = import.resolveKey(table.getCell(row, seedColumn), "seed_id");
        const std::int64_t complementKey = import.resolveKey(table.getCell(row, complementColumn), "complement_id");
        const double weight = weights.getValue(row).value_or(1);
        if (seedKey == complementKey) {
            throw RowError("An item cannot be its own complement.");
        }
        if (weight < 1e-9 || weight > 1e12) {
            throw RowError(std::format("The weight {} is not between 1e-9 and 1e12.", weight));
        }
        pairs.push_back({.seedKey = seedKey, .complementKey = complementKey, .weight = weight});
    });
    std::ranges::sort(pairs);
    PairWriter writer(import.workspace);
    for (std::size_t index = 0; index < pairs.size(); ++index) {
        const auto& [seedKey, complementKey, weight] = pairs[index];
        if (index + 1 < pairs.size() && pairs[index + 1].seedKey == seedKey &&
            pairs[index + 1].complementKey == complementKey) {
            pairs[index + 1].weight += weight;
        } else {
            writer.replace(seedKey, complementKey, weight);
        }
    }
}

void importSets(ImportContext& import, const Table& table) {
    const auto setColumn = table.findColumn("set_id");
    const auto itemColumn = table.findColumn("item_id");
    std::map<std::string_view, std::set<std::int64_t>> sets;
    table.forEachRow(import.rejections, [&](std::size_t row) {
        const std::string_view name = table.getCell(row, setColumn);
        if (name.empty()) {
            throw RowError("The set_id is empty.");
        }
        const std::int64_t itemKey = import.resolveKey(table.getCell(row, itemColumn), "item_id");
        auto& members = sets[name];
        members.insert(itemKey);
        if (members.size() > maxSetSize) {
            throw InputError(std::format("{}: Row {}: The set \"{}\" is over the limit of {} items.",
                                         table.getFile().string(), row + 1, truncateText(name), maxSetSize));
        }
    });
    storeSets(import.workspace, sets);
}

void importSplit(ImportContext& import, const Table& table) {
    const auto itemColumn = table.findColumn("item_id");
    const auto splitColumn = table.findColumn("part");
    std::map<std::int64_t, DataSplit> splitByKey;
    std::unordered_map<std::int64_t, std::size_t> firstRowByKey;
    table.forEachRow(import.rejections, [&](std::size_t row) {
        const std::int64_t key = import.resolveKey(table.getCell(row, itemColumn), "item_id");
        const DataSplit split = parseDataSplit(table.getCell(row, splitColumn));
        firstRowByKey.try_emplace(key, row);
        if (splitByKey.try_emplace(key, split).first->second != split) {
            throw RowError(std::format("Row {} already assigns this item to another part.", firstRowByKey[key] + 1));
        }
    });
    storeSplits(import.workspace, splitByKey);
}

} // namespace

ImportFormat makePairsFormat() {
    return {.name = "pairs",
            .label = "pairs that go together",
            .columns = {{"seed_id", true, {"seed"}}, {"complement_id", true, {"complement"}}, {"weight"}},
            .signatures = {{"seed_id", "complement_id"}},
            .read = importPairs};
}

ImportFormat makeSetsFormat() {
    return {
        .name = "sets",
        .label = "outfits or sets",
        .columns = {{"set_id", true, {"set", "outfit_id", "order_id", "basket_id", "room_id"}}, makeItemIdColumnSpec()},
        .signatures = {{"set_id", "item_id"}},
        .read = importSets};
}

ImportFormat makeSplitFormat() {
    return {.name = "split",
            .label = "a split",
            .columns = {makeItemIdColumnSpec(), {"part", true, {"split"}}},
            .signatures = {{"item_id", "part"}},
            .read = importSplit};
}

} // namespace goeswith
