#include "core/links/list_builder.h"
#include "tests/support/planted_shop.h"

#include <QTest>

#include <format>
#include <set>

namespace goeswith {
namespace {

/// Builds published lists with the fixed score weights, without boosted trees.
class ListFixture {
public:
    explicit ListFixture(const PlantedShop& shop) : ListFixture(shop.makeDataset()) {}
    explicit ListFixture(Dataset dataset)
        : dataset_(std::move(dataset)), scorer_(std::make_shared<const ContentIndex>(dataset_), {}, nullptr),
          table_(std::make_shared<const LinkTable>(scorer_.scoreCatalog())) {}

    std::vector<std::vector<ItemIndex>> buildLists(const FilterOptions& filters = {},
                                                   const std::vector<Rule>& rules = {}) const {
        const Catalog& catalog = dataset_.getCatalog();
        const auto ruleSet = std::make_shared<RuleSet>();
        ruleSet->applyRules(catalog, rules);
        ruleSet->filters = filters;
        const ListBuilder builder(dataset_, table_, [this]() -> const LinkScorer& { return scorer_; }, ruleSet);
        std::vector<std::vector<ItemIndex>> lists;
        for (const ItemIndex item : catalog.getAllItemIndices()) {
            const ScoredItems list =
                builder.buildList({.item = item}, CandidateFilter(catalog, *ruleSet, catalog[item], item),
                                  {.count = publishedListLength});
            lists.emplace_back(std::from_range, list | std::views::transform(&ScoredItem::item));
        }
        return lists;
    }

private:
    Dataset dataset_;
    LinkScorer scorer_;
    std::shared_ptr<const LinkTable> table_;
};

PlantedShop makeShop(int designCount) {
    PlantedShop shop(designCount);
    shop.addOrders(20 * designCount, 0, designCount);
    return shop;
}

std::ptrdiff_t countLists(const std::vector<std::vector<ItemIndex>>& lists, ItemIndex item) {
    return std::ranges::count(lists | std::views::join, item);
}

} // namespace

class ListBuilderTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void exposureCapAssignsBestsellerToTopSellingFifth() {
        PlantedShop shop = makeShop(100);
        const ItemIndex popularPlate = PlantedShop::getItem(50, 1);
        for (int order = 0; order < 100; ++order) {
            shop.orders.push_back(order % 4 == 0 ? std::vector{0, popularPlate} : std::vector{popularPlate});
        }
        const ListFixture fixture(shop);
        const auto lists = fixture.buildLists();
        QCOMPARE(countLists(lists, 0), 117);
        QVERIFY(std::ranges::contains(lists[popularPlate], 0));
        for (ItemIndex item = 0; item < 600; ++item) {
            QCOMPARE_LE(countLists(lists, item), 120);
        }
        QCOMPARE(countLists(fixture.buildLists({}, {{RuleScope::Item, "", "p0000", RuleAction::Pin}}), 0), 500);
        QCOMPARE(countLists(ListFixture(makeShop(20)).buildLists(), 0), 100);
    }

    void listsAreDiverseWithoutNearDuplicates() {
        PlantedShop shop = makeShop(20);
        const ItemIndex seedItem = PlantedShop::getItem(5, 0);
        std::vector order{seedItem};
        for (int number = 0; number < 8; ++number) {
            order.push_back(shop.addItem(std::format("Spoon {}", number / 2), "Spoons"));
        }
        shop.orders.insert(shop.orders.end(), 5, order);
        // Spoons with equal titles have different images, like color variants.
        Dataset dataset = shop.makeDataset();
        const auto imageFeatures = std::make_shared<ImageFeatures>(Matrix(shop.items.size(), shop.items.size()));
        std::ranges::for_each(order, [&](ItemIndex item) { imageFeatures->matrix.getRow(item)[item] = 1; });
        dataset.imageFeatures = imageFeatures;
        const std::vector<ItemIndex> list = ListFixture(dataset).buildLists()[seedItem];
        QCOMPARE(list.size(), 8UZ);
        QCOMPARE(std::set(std::from_range,
                          list | std::views::transform([&](ItemIndex item) { return shop.items[item].title; }))
                     .size(),
                 8UZ);
        QCOMPARE_GE(std::set(std::from_range,
                             list | std::views::transform([&](ItemIndex item) { return shop.items[item].category; }))
                        .size(),
                    5UZ);
    }

    void omitsServicesAndSoldOutProducts() {
        PlantedShop shop = makeShop(20);
        const ItemIndex protection = shop.addItem("Shipping protection", "Extras");
        const ItemIndex candle = shop.addItem("Candle", "Extras");
        std::ranges::for_each(shop.orders, [&](auto& order) { order.insert(order.end(), {protection, candle}); });
        shop.items[0].stock = 0;
        const auto lists = ListFixture(shop).buildLists();
        QCOMPARE(countLists(lists, candle), 120);
        QCOMPARE(countLists(lists, protection) + countLists(lists, 0), 0);
        QVERIFY(lists[protection].empty());
    }

    void listEndsBeforeImprobableProducts() {
        PlantedShop shop(5);
        for (int order = 0; order < 1000; ++order) {
            shop.orders.push_back({PlantedShop::getItem(order % 5, 0), PlantedShop::getItem(order % 5, 1)});
        }
        const std::vector<ItemIndex> list = ListFixture(shop).buildLists()[PlantedShop::getItem(2, 0)];
        QCOMPARE(list.at(0), PlantedShop::getItem(2, 1));
        QCOMPARE_LT(list.size(), 8UZ);
    }

    void ownCategoryRequiresSettingAndOrders() {
        PlantedShop shop = makeShop(20);
        const ItemIndex cup = PlantedShop::getItem(5, 0);
        const ItemIndex saucer = shop.addItem("Saucer", "Cups");
        shop.orders.insert(shop.orders.end(), 20, {cup, saucer});
        const auto listOwnCategory = [&](OwnCategoryMode mode) {
            std::vector<ItemIndex> list = ListFixture(shop).buildLists({.ownCategory = mode})[cup];
            std::erase_if(list, [&](ItemIndex item) { return shop.items[item].category != "Cups"; });
            return list;
        };
        QVERIFY(listOwnCategory(OwnCategoryMode::Automatic).empty());
        QCOMPARE(listOwnCategory(OwnCategoryMode::On), std::vector{saucer});
        std::ranges::for_each(shop.items,
                              [](Item& item) { item.category = item.category == "Cups" ? "Cups" : "Others"; });
        QCOMPARE(listOwnCategory(OwnCategoryMode::Automatic), std::vector{saucer});
        QVERIFY(listOwnCategory(OwnCategoryMode::Off).empty());
        std::ranges::for_each(shop.items, [](Item& item) { item.category = "Cups"; });
        QCOMPARE(listOwnCategory(OwnCategoryMode::Off).at(0), saucer);
    }

    void discoveryShiftsBestsellerRank() {
        const ListFixture fixture(makeShop(20));
        const auto getMeanIndex = [&](double discovery) {
            double indexSum = 0;
            for (const auto& list : fixture.buildLists({.discovery = discovery})) {
                indexSum += static_cast<double>(std::ranges::find(list, 0) - list.begin());
            }
            return indexSum / 120;
        };
        QCOMPARE_LT(getMeanIndex(-1), getMeanIndex(0) - 1);
        QCOMPARE_GT(getMeanIndex(1), getMeanIndex(0));
    }

    void rulesApplyToNonCandidates() {
        PlantedShop shop = makeShop(100);
        const ItemIndex lamp = shop.addItem("Lamp", "Lamps");
        const ItemIndex seedItem = PlantedShop::getItem(5, 1);
        const ListFixture fixture(shop);
        const std::vector<ItemIndex> list = fixture.buildLists()[seedItem];
        QVERIFY(!std::ranges::contains(list, lamp));
        QCOMPARE(fixture.buildLists({}, {{RuleScope::Categories, "Plates", "Lamps", RuleAction::Pin}})[seedItem].at(0),
                 lamp);
        const std::string& seedId = shop.items[seedItem].id;
        const auto decidedList = fixture.buildLists(
            {}, {{RuleScope::Pair, seedId, shop.items[lamp].id, RuleAction::Approve},
                 {RuleScope::Pair, seedId, shop.items[list.at(0)].id, RuleAction::Reject}})[seedItem];
        QCOMPARE(decidedList.at(0), lamp);
        QVERIFY(!std::ranges::contains(decidedList, list.at(0)));
    }
};

} // namespace goeswith

QTEST_APPLESS_MAIN(goeswith::ListBuilderTest)
#include "list_builder_test.moc"
