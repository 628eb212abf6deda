#include "tests/support/planted_shop.h"

#include "app/services/import/catalog_import.h"
#include "core/data/baskets.h"
#include "core/report/report_table.h"
#include "core/util/random.h"

#include <format>
#include <ranges>
#include <set>

namespace goeswith {
namespace {

std::int64_t getOrderTime(std::int64_t index) {
    return 1'700'000'000 + 3600 * index;
}

} // namespace

PlantedShop::PlantedShop(int designCount) {
    constexpr std::array<const char*, categoryCount> categories{"Cups", "Plates", "Bowls", "Trays", "Jugs", "Napkins"};
    for (int design = 0; design < designCount; ++design) {
        for (const char* category : categories) {
            addItem(std::format("design{} {}", design, category), category);
        }
    }
}

ItemIndex PlantedShop::addItem(const std::string& title, const std::string& category) {
    items.push_back({.id = std::format("p{:04}", items.size()), .title = title, .category = category, .price = 10});
    return static_cast<ItemIndex>(items.size()) - 1;
}

void PlantedShop::addOrders(int orderCount, int firstDesign, int endDesign) {
    Random random(orders.size());
    for (int order = 0; order < orderCount; ++order) {
        const int design = firstDesign + static_cast<int>(random.nextIndex(endDesign - firstDesign));
        std::set basket{getItem(design, static_cast<int>(random.nextIndex(categoryCount)))};
        for (int category = 0; category < categoryCount; ++category) {
            if (random.nextBernoulli(designProbability)) {
                basket.insert(getItem(design, category));
            }
        }
        if (random.nextBernoulli(bestsellerProbability)) {
            basket.insert(0);
        }
        orders.emplace_back(std::from_range, basket);
    }
}

Dataset PlantedShop::makeDataset() const {
    auto snapshot = std::make_shared<CatalogSnapshot>(Catalog(items));
    for (const auto& [index, order] : std::views::enumerate(orders)) {
        std::ranges::for_each(std::set(std::from_range, order),
                              [&](ItemIndex item) { snapshot->baskets.addEntry(item); });
        snapshot->baskets.endRow();
        snapshot->basketSources.push_back({.id = std::to_string(index), .time = getOrderTime(index)});
    }
    snapshot->pairs = derivePairsFromBaskets(snapshot->catalog, snapshot->baskets);
    return {.snapshot = snapshot};
}

void PlantedShop::importInto(const TemporaryDirectory& tempDir, const Path& workspace) const {
    std::string itemLines = "id,title,category,price\n";
    for (const Item& item : items) {
        itemLines += formatCsvLine({item.id, item.title, item.category, std::to_string(item.price.value_or(0))});
    }
    std::string orderLines = "order_id,item_id,time\n";
    for (const auto& [index, order] : std::views::enumerate(orders)) {
        for (const ItemIndex item : order) {
            orderLines += formatCsvLine({std::to_string(index), items[item].id, std::to_string(getOrderTime(index))});
        }
    }
    ImportRequest request;
    request.items = tempDir.createFile("planted_items.csv", itemLines);
    request.interactions = tempDir.createFile("planted_orders.csv", orderLines);
    importCatalog(workspace, request);
}

} // namespace goeswith
