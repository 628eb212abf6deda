#include "app/reporting/model_text.h"
#include "app/services/import/catalog_import.h"
#include "app/services/recommendation/customer_recommendations.h"
#include "app/services/recommendation/explore.h"
#include "app/services/recommendation/recommendation_text.h"
#include "app/services/training/run_evaluation.h"
#include "app/services/training/run_training.h"
#include "app/services/training/training_configs.h"
#include "core/util/random.h"
#include "tests/support/test_environment.h"

#include <QTest>

#include <format>

namespace goeswith {
namespace {

Run trainModel(const WorkspaceContext& context, const std::string& model, const Json& settings = Json::object(),
               bool refit = false) {
    return trainRun(context, makeTrainingConfig(context.getData(), model, settings, 1, refit), "", {});
}

double computeMetric(const WorkspaceContext& context, const Run& run, Metric metric) {
    return scoreRun(*context.getModelCache().loadModel(run)).values.at(metric);
}

/// Imports 600 customers with many purchases in the source domain (books) and few in the target domain (toys). Each
/// customer buys from one of ten item groups per domain; `sharesPreference` makes the two groups equal.
void importDepartments(const TemporaryDirectory& tempDir, const Path& workspace, bool sharesPreference) {
    Random random(9);
    std::string lines = "customer_id,item_id,department\n";
    for (int customer = 0; customer < 600; ++customer) {
        const std::size_t targetGroup = random.nextIndex(10);
        const std::size_t sourceGroup = sharesPreference ? targetGroup : random.nextIndex(10);
        for (int line = 0; line < 30; ++line) {
            lines += std::format("{},book{}-{},books\n", customer, sourceGroup, random.nextIndex(40));
        }
        for (int line = 0; line < (sharesPreference ? 2 : 8); ++line) {
            lines += std::format("{},toy{}-{},toys\n", customer, targetGroup, random.nextIndex(20));
        }
    }
    importCatalog(workspace, {.interactions = tempDir.createFile("departments.csv", lines)});
}

} // namespace

class CustomerModelsTest : public QObject {
    Q_OBJECT

    TemporaryDirectory tempDir_;

private Q_SLOTS:
    void initTestCase() {
        importToyCatalog(tempDir_, tempDir_ / "toy");
        importToyCustomers(tempDir_, tempDir_ / "toy");
        importCatalog(tempDir_ / "toy",
                      {.customers = tempDir_.createFile("new.csv", "customer_id,taste\nnew,style2\n")});
    }

    void coldStartCustomerIsRankedByAttributes() {
        const WorkspaceContext context(tempDir_ / "toy");
        const CustomerIndex customer = getCustomerIndex(context.getData(), "new");
        for (const char* model : {"content", "hybrid", "als-side"}) {
            const CustomerRecommendations recommendations = recommendForCustomer(
                *context.getModelCache().loadModel(trainModel(context, model, Json::object(), true)),
                *context.getRules(), customer, 10);
            const auto matchCount =
                std::ranges::count(recommendations.suggestions, '2', [&](const ScoredItem& suggestion) {
                    return context.getCatalog()[suggestion.item].id.back();
                });
            // Random lists match 2.5 of 10 items. In als-side, a single attribute yields a vector of small norm.
            QCOMPARE_GE(matchCount, 6);
            if (model != std::string("als-side")) {
                QCOMPARE(matchCount, 10);
                QCOMPARE(formatTraitContribution(recommendations.explanations.at(0).traits.at(0)),
                         "title: velvet (for taste: style2)");
            }
        }
        QVERIFY(recommendForCustomer(*context.getModelCache().loadModel(trainModel(context, "als-wr")),
                                     *context.getRules(), customer, 10)
                    .suggestions.empty());
    }

    void recommendationsExcludeHistoryAndCiteIt() {
        const WorkspaceContext context(tempDir_ / "toy");
        const auto purchasedItems = context.getSnapshot().history.getItems(5, DataSplit::Test);
        for (const char* model : {"als-implicit", "user-knn", "item-knn", "content", "rules", "content-knn"}) {
            const CustomerRecommendations recommendations = recommendForCustomer(
                *context.getModelCache().loadModel(trainModel(context, model)), *context.getRules(), 5, 5);
            QCOMPARE(recommendations.suggestions.size(), 5);
            QVERIFY(std::ranges::none_of(recommendations.suggestions, [&](const ScoredItem& suggestion) {
                return std::ranges::binary_search(purchasedItems, suggestion.item);
            }));
            QVERIFY2(std::ranges::binary_search(purchasedItems, recommendations.explanations.at(0).items.at(0)), model);
        }
    }

    void predictsRatingForEveryQueryUnderEachVariant() {
        const WorkspaceContext context(tempDir_ / "toy");
        const Path queries =
            tempDir_.createFile("queries.csv", "userId,movieId\nu0,00.0.0\nu0,00.0.1\nnobody,00.0.0\nu0,nothing\n");
        for (const auto& [model, settings] : std::vector<std::pair<std::string, Json>>{
                 {"als-wr", Json::object()},
                 {"als-wr", {{"biases", false}, {"penalty", 0.1}}},
                 {"user-knn", Json::object()},
                 {"user-knn", {{"centre", false}, {"weighted", false}, {"neighbours", 5}}},
                 {"hybrid", Json::object()},
                 {"item-knn", {{"measure", "pearson"}}}}) {
            const ReportTable table =
                predictRatings(*context.getModelCache().loadModel(trainModel(context, model, settings, true)), queries);
            const auto getRating = [&](int row) { return std::stod(table.rows.at(row)[2]); };
            QVERIFY2(model == "item-knn" || getRating(0) > getRating(1) + 0.3, model.c_str());
            QVERIFY(std::abs(getRating(2) - 3.25) < 0.7 && std::abs(getRating(3) - 3.25) < 0.7);
        }
        QVERIFY(captureError([&] {
                    predictRatings(*context.getModelCache().loadModel(trainModel(context, "als-implicit")), queries);
                }).contains("predicts no ratings"));
    }

    void jointCriteriaTrainingLowersRmse() {
        const WorkspaceContext context(tempDir_ / "toy");
        QCOMPARE_LT(
            computeMetric(context, trainModel(context, "multi-task"), Metric::AllCriteriaRmse),
            computeMetric(context, trainModel(context, "multi-task", {{"joint", false}}), Metric::AllCriteriaRmse) -
                0.01);
    }

    void transferUsesOnlyCorrelatedDomain() {
        const Json transferSettings{{"factors", 10}, {"penalty", 3}};
        Json baselineSettings = transferSettings;
        baselineSettings["transfer"] = false;
        for (const bool sharesPreference : {true, false}) {
            const Path workspace = tempDir_ / std::to_string(static_cast<int>(sharesPreference));
            importDepartments(tempDir_, workspace, sharesPreference);
            const WorkspaceContext context(workspace);
            const Run run = trainModel(context, "transfer", transferSettings);
            const double gain =
                computeMetric(context, run, Metric::NdcgAt10) -
                computeMetric(context, trainModel(context, "transfer", baselineSettings), Metric::NdcgAt10);
            QVERIFY2(run.note.starts_with(sharesPreference ? "The source helps" : "Negative transfer"),
                     run.note.c_str());
            QVERIFY(sharesPreference ? gain > 0.05 : gain == 0);
        }
    }

    void factorsReflectStyleAndPersonalizationReranks() {
        const auto context = std::make_shared<const WorkspaceContext>(tempDir_ / "toy");
        const Run factors = trainModel(*context, "als-implicit", {{"factors", 4}});
        const std::vector<FactorView> views = loadFactors(*context->getModelCache().loadModel(factors));
        QVERIFY(QString::fromStdString(views.at(1).summary.highPole.traits.at(0))
                    .contains(QRegularExpression("oak|steel|velvet|rattan")));

        ImageSearch imageSearch(context);
        const Run popular = trainModel(*context, "popularity");
        RecommendRequest request{.seedItem = 0, .targetCategory = 1};
        const auto countVelvetItems = [&] {
            return std::ranges::count(
                recommendItems(*context, imageSearch, popular, request).suggestions, '2',
                [&](const ScoredItem& suggestion) { return context->getCatalog()[suggestion.item].id.back(); });
        };
        const auto unpersonalizedCount = countVelvetItems();
        request.personalization = {getCustomerIndex(context->getData(), "u2"), factors};
        QCOMPARE_GT(countVelvetItems(), unpersonalizedCount + 1);
    }

    void collaborativeNeighborsReportColdSeedItem() {
        const auto context = std::make_shared<const WorkspaceContext>(tempDir_ / "toy");
        ImageSearch imageSearch(context);
        const RecommendRequest cold{.seedItem =
                                        static_cast<ItemIndex>(std::ranges::find(context->getCatalog().getItems(),
                                                                                 DataSplit::Test, &Item::split) -
                                                               context->getCatalog().getItems().begin())};
        for (const char* model : {"rules", "item-knn", "factor-knn"}) {
            const RecommendResponse response =
                findSimilarItems(*context, imageSearch, trainModel(*context, model, {{"by_customer", false}}), cold);
            QVERIFY(response.emptyReason == EmptyListReason::UnknownSeed);
            QVERIFY(describeEmptyList(response.emptyReason).starts_with("This model knows nothing"));
        }
        QCOMPARE(
            findSimilarItems(*context, imageSearch, trainModel(*context, "content-knn", {{"by_customer", false}}), cold)
                .suggestions.size(),
            10);
        const ScoredItems neighbors =
            findSimilarItems(*context, imageSearch,
                             trainModel(*context, "item-knn", {{"per_category", true}, {"engaged", 20}}), cold)
                .suggestions;
        QVERIFY(!neighbors.empty());
        for (const ScoredItem& suggestion : neighbors) {
            QCOMPARE(context->getCatalog().getCategory(suggestion.item),
                     context->getCatalog().getCategory(cold.seedItem));
        }
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::CustomerModelsTest)
#include "customer_models_test.moc"
