#include "app/services/recommendation/explore.h"
#include "app/services/review/edit_history.h"
#include "app/services/review/review.h"
#include "app/services/review/rule_edits.h"
#include "app/services/training/runs.h"
#include "database/stores/prepared_store.h"
#include "tests/support/planted_shop.h"

#include <QTest>

#include <fstream>

namespace goeswith {
namespace {

using Lists = std::vector<std::vector<ItemIndex>>;

struct WorkspaceFixture {
    explicit WorkspaceFixture(const PlantedShop& shop) { shop.importInto(tempDir, workspace); }

    void train() const {
        const ProcessResult process = runProgram({"train", workspace, "--refit"});
        QVERIFY2(process.exitCode == 0, qPrintable(process.standardError));
    }

    Review openReview() const {
        const auto context = std::make_shared<const WorkspaceContext>(workspace);
        return {context, listRuns(context->getData()).back()};
    }

    Lists listLinks() const { return openReview().buildAllLists({}); }

    /// Returns the items in the `item_id` column of `goeswith recommend`.
    std::vector<ItemIndex> recommendItems(std::vector<std::string> arguments) const {
        const WorkspaceContext context(workspace);
        arguments.insert(arguments.begin(),
                         {"recommend", workspace, "--run", listRuns(context.getData()).back().name, "-k", "8"});
        std::vector<ItemIndex> items;
        for (const QString& line : runProgram(arguments).standardOutput.trimmed().split('\n').mid(1)) {
            items.push_back(context.getCatalog().findItem(line.section(',', 3, 3).toStdString()).value_or(noItem));
        }
        return items;
    }

    TemporaryDirectory tempDir;
    Path workspace = tempDir / "shop";
};

PlantedShop makeShop() {
    PlantedShop shop(30);
    shop.addOrders(600, 0, 30);
    return shop;
}

} // namespace

class PublishedListsTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void reviewAndRecommendReturnSameList() {
        const WorkspaceFixture fixture(makeShop());
        fixture.train();
        const std::vector<ItemIndex> list = fixture.listLinks()[31];
        QCOMPARE(std::ranges::count(list, 5, PlantedShop::getDesign), 5);
        QCOMPARE(fixture.recommendItems({"--item", "p0031"}), list);
        const std::vector<ItemIndex> roundRobin = fixture.recommendItems({"--item", "p0031", "--round-robin"});
        QCOMPARE(roundRobin.size(), 8UZ);
        QCOMPARE(roundRobin[5] % PlantedShop::categoryCount, roundRobin[0] % PlantedShop::categoryCount);
        QCOMPARE_NE(roundRobin, list);

        QCOMPARE(runProgram({"filter", fixture.workspace, "--discovery", "-1"}).exitCode, 0);
        QCOMPARE(runProgram({"filter", fixture.workspace, "--in-stock"}).exitCode, 0);
        QCOMPARE_NE(list.at(0), 0);
        QCOMPARE(fixture.listLinks()[31].at(0), 0);
    }

    void listsUpdateWithoutRetrainingAndSurviveCorruptCache() {
        PlantedShop shop = makeShop();
        const WorkspaceFixture fixture(shop);
        fixture.train();
        const Lists lists = fixture.listLinks();
        const Path cacheFile =
            fixture.workspace /
            getPreparedPath(listRuns(WorkspaceContext(fixture.workspace).getData()).back(), PreparedKind::Links);
        const auto modificationTime = std::filesystem::last_write_time(cacheFile);
        const std::string garbage(std::filesystem::file_size(cacheFile) / 2, '\xff');
        std::fstream(cacheFile, std::ios::in | std::ios::out | std::ios::binary).seekp(std::ssize(garbage) / 2)
            << garbage;
        std::filesystem::last_write_time(cacheFile, modificationTime);
        QCOMPARE(fixture.listLinks(), lists);

        const ItemIndex spoon = shop.addItem("Spoon", "Spoons");
        shop.orders.insert(shop.orders.end(), 20, {31, spoon});
        shop.importInto(fixture.tempDir, fixture.workspace);
        QVERIFY(std::ranges::contains(fixture.listLinks()[31], spoon));
    }

    void fullyApprovedListsAdmitNewProducts() {
        PlantedShop shop = makeShop();
        const WorkspaceFixture fixture(shop);
        fixture.train();
        const Lists lists = fixture.listLinks();
        const Review review = fixture.openReview();
        const std::vector<Rule> approvals = review.findBulkApprovals(0, {});
        QCOMPARE(std::ssize(approvals), std::ranges::distance(lists | std::views::join));
        const std::size_t confidentCount = review.findBulkApprovals(0.2F, {}).size();
        QVERIFY(confidentCount > 500 && confidentCount < approvals.size());
        applyEdit(review.getContext()->getRuleRepository(),
                  makeRulesEdit(review.getContext()->getCatalog(), approvals));
        QCOMPARE(fixture.listLinks(), lists);

        const ItemIndex firstSpoon = static_cast<ItemIndex>(shop.items.size());
        for (int design = 1; design <= 10; ++design) {
            shop.addItem("Spoon " + std::to_string(design), "Spoons");
        }
        for (int order = 0; order < 200; ++order) {
            shop.orders.push_back({PlantedShop::getItem(1 + order % 10, 1), firstSpoon + order % 10});
        }
        shop.importInto(fixture.tempDir, fixture.workspace);
        fixture.train();
        const Lists laterLists = fixture.listLinks();
        for (int design = 1; design <= 10; ++design) {
            const ItemIndex plate = PlantedShop::getItem(design, 1);
            QVERIFY(std::ranges::starts_with(laterLists[plate], lists[plate]));
            QVERIFY(std::ranges::contains(laterLists[plate], firstSpoon + design - 1));
        }
    }

    void singleCategoryCatalogHasLists() {
        PlantedShop shop = makeShop();
        std::ranges::for_each(shop.items, [](Item& item) { item.category = "Tableware"; });
        const WorkspaceFixture fixture(shop);
        fixture.train();
        QCOMPARE(std::ranges::count(fixture.listLinks()[31], 5, PlantedShop::getDesign), 5);
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::PublishedListsTest)
#include "published_lists_test.moc"
