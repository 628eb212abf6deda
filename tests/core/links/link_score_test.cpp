#include "app/reporting/explanation_text.h"
#include "core/links/link_explanation.h"
#include "core/links/link_training.h"
#include "core/links/service_products.h"
#include "core/util/random.h"
#include "tests/support/planted_shop.h"

#include <QTest>

#include <format>

namespace goeswith {
namespace {

LinkScorer trainScorer(const Dataset& dataset) {
    auto content = std::make_shared<const ContentIndex>(dataset);
    LinkModel model = fitLinkModel(*content, {}, 1);
    return {std::move(content), std::move(model), nullptr};
}

std::vector<SparseEntry> scoreAll(const LinkScorer& scorer, ItemIndex seedItem) {
    return scorer.scoreSeed({.item = seedItem}, [](ItemIndex) { return true; });
}

/// The label is 1 with probability 0.8 where column 0 is positive, and else 0.1. Column 1 is noise.
BoostedTrees fitStepFunction() {
    TrainingRows rows{.columnCount = 2};
    Random random(1);
    for (int row = 0; row < 20'000; ++row) {
        const float signal = random.nextFloatInRange(-1, 1);
        rows.features.insert(rows.features.end(), {signal, random.nextFloat()});
        rows.labels.push_back(random.nextBernoulli(signal > 0 ? 0.8F : 0.1F) ? 1 : 0);
        rows.weights.push_back(1);
        rows.initialLogits.push_back(0);
    }
    return BoostedTrees::fit(rows, {.treeCount = 200, .leafCount = 4, .learningRate = 0.2F, .minLeafHessian = 200}, 1);
}

} // namespace

class LinkScoreTest : public QObject {
    Q_OBJECT

private Q_SLOTS:
    void storedTreesRecoverPlantedProbabilities() {
        SafetensorsFile modelFile;
        fitStepFunction().save(modelFile);
        const BoostedTrees trees(SafetensorsFile::parse(modelFile.serialize()), 2);
        Matrix features(2, 2);
        std::ranges::copy(std::array{0.5F, 0.5F, -0.5F, 0.5F}, features.data());
        std::array<float, 2> logits{};
        trees.addPredictions(features, logits);
        QCOMPARE_LT(std::abs(logits[0] - computeLogit(0.8F)), 0.2F);
        QCOMPARE_LT(std::abs(logits[1] - computeLogit(0.1F)), 0.2F);
        const std::vector<float> contributions = trees.computeContributions(features.getRow(0));
        QCOMPARE_GT(contributions[0], 1.0F);
        QCOMPARE_LT(std::abs(contributions[1]), 0.2F);
    }

    void rejectsTreesWithOutOfRangeColumn() {
        SafetensorsFile modelFile;
        fitStepFunction().save(modelFile);
        std::vector columns(std::from_range, modelFile.getTensorValues("links.columns"));
        columns.back() = 2;
        modelFile.setTensor("links.columns", modelFile.getShape("links.columns"), columns);
        QVERIFY(captureError([&] { BoostedTrees(modelFile, 2); }).contains("damaged"));
    }

    void probabilitiesMatchLaterOrders() {
        PlantedShop shop(40);
        shop.addOrders(3000, 0, 40);
        const LinkScorer scorer = trainScorer(shop.makeDataset());
        QVERIFY(!scorer.getModel().trees.empty());
        const LinkTable table = scorer.scoreCatalog();
        shop.addOrders(3000, 0, 40);
        // Predicted and observed totals for the links under and over 15%.
        std::array<double, 2> predicted{};
        std::array<double, 2> observed{};
        for (const auto& order : shop.orders | std::views::drop(3000)) {
            for (const ItemIndex seedItem : order) {
                for (const auto [item, probability] : table.candidates[seedItem]) {
                    predicted.at(probability > 0.15F) += probability;
                    observed.at(probability > 0.15F) += std::ranges::contains(order, item) ? 1 : 0;
                }
            }
        }
        QCOMPARE_LT(std::abs(predicted[0] / observed[0] - 1), 0.2);
        QCOMPARE_LT(std::abs(predicted[1] / observed[1] - 1), 0.1);
    }

    void unsoldProductsLinkToSameDesign_data() {
        QTest::addColumn<int>("orderCount");
        QTest::addColumn<bool>("hasTrees");
        QTest::newRow("fixed weights") << 60 << false;
        QTest::newRow("random folds") << 300 << true;
    }

    void unsoldProductsLinkToSameDesign() {
        QFETCH(int, orderCount);
        QFETCH(bool, hasTrees);
        PlantedShop shop(100);
        shop.addOrders(orderCount, 0, 99);
        const LinkScorer scorer = trainScorer(shop.makeDataset());
        QCOMPARE(!scorer.getModel().trees.empty(), hasTrees);
        const auto links = scoreAll(scorer, PlantedShop::getItem(99, 5));
        QCOMPARE(std::ranges::count(links | std::views::take(6), 99,
                                    [](SparseEntry link) { return PlantedShop::getDesign(link.column); }),
                 5);
    }

    void recentCoPurchaseOutranksMoreFrequentOlderOne() {
        PlantedShop shop(40);
        // Each design's cup switches its co-purchased item once; for design 1 the earlier item has more orders.
        for (int week = 0; week < 30; ++week) {
            for (int design = 0; design < 40; ++design) {
                const int switchWeek = design == 1 ? 18 : 6 + design % 22;
                shop.orders.push_back({PlantedShop::getItem(design, 0),
                                       PlantedShop::getItem((design + (week < switchWeek ? 7 : 13)) % 40, 1)});
            }
        }
        QCOMPARE(scoreAll(trainScorer(shop.makeDataset()), PlantedShop::getItem(1, 0)).at(0).column,
                 PlantedShop::getItem(14, 1));
    }

    void explanationsListEvidenceUsed() {
        PlantedShop shop(41);
        shop.addOrders(600, 0, 40);
        const ItemIndex cup = PlantedShop::getItem(3, 0);
        const ItemIndex unrelatedTray = PlantedShop::getItem(20, 3);
        shop.orders.insert(shop.orders.end(), 30, {cup, unrelatedTray});
        const Dataset dataset = shop.makeDataset();
        const LinkScorer scorer = trainScorer(dataset);
        const PurchaseIndex purchases(*dataset.snapshot);
        const auto explanations =
            explainLinks(scorer, purchases, {.item = cup}, std::array{unrelatedTray, PlantedShop::getItem(30, 4)});
        QCOMPARE(explanations[0].evidence.at(0), LinkEvidence::OwnOrders);
        QVERIFY(!std::ranges::contains(explanations[0].evidence, LinkEvidence::SharedTerms));
        QVERIFY(describeExplanation(explanations[0]).contains("Bought together 30 times."));
        QCOMPARE(explanations[0].probability,
                 std::ranges::find(scorer.scoreCatalog().candidates[cup], unrelatedTray, &SparseEntry::column)->value);
        QVERIFY(!explanations[0].isLowConfidence && explanations[1].isLowConfidence);
        const Explanation unsold = explainLinks(scorer, purchases, {.item = PlantedShop::getItem(40, 0)},
                                                std::array{PlantedShop::getItem(40, 1)})
                                       .at(0);
        QCOMPARE(unsold.evidence.at(0), LinkEvidence::SharedTerms);
        QVERIFY(describeExplanation(unsold).contains("design40"));
    }

    void recognizesServices_data() {
        QTest::addColumn<QString>("title");
        QTest::addColumn<bool>("isService");
        for (const char* title : {"Route Package Protection", "SHIPPING PROTECTION", "Gift wrap",
                                  "Premium gift-wrapping", "Handling Fee", "DOTCOM POSTAGE", "Tip", "Versandkosten"}) {
            QTest::newRow(title) << title << true;
        }
        for (const char* title : {"Coffee", "Wrap dress", "Gift wrap roll, 3 m", "Sun protection cream",
                                  "Postage stamp mug", "Felt tip pen", "Baby carriage", "Shipping boxes", ""}) {
            QTest::newRow(title) << title << false;
        }
    }

    void recognizesServices() {
        QFETCH(QString, title);
        QFETCH(bool, isService);
        QCOMPARE(findServiceProducts(Catalog({{.id = "a", .title = title.toStdString()}})), std::vector{isService});
    }

    void giftWrapProductRangeIsNotService() {
        PlantedShop shop(0);
        for (int pattern = 0; pattern < 4; ++pattern) {
            shop.addItem(std::format("Gift wrap, pattern {}", pattern), "Paper");
        }
        QCOMPARE(findServiceProducts(Catalog(shop.items)), std::vector(4, false));
    }
};

} // namespace goeswith

QTEST_APPLESS_MAIN(goeswith::LinkScoreTest)
#include "link_score_test.moc"
