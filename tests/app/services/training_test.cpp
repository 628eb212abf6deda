#include "app/sample/sample_generator.h"
#include "app/services/catalog_lookup.h"
#include "app/services/import/catalog_import.h"
#include "app/services/import/sample_import.h"
#include "app/services/training/run_evaluation.h"
#include "app/services/training/run_training.h"
#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "core/models/registry/model_registry.h"
#include "core/util/random.h"
#include "database/stores/workspace.h"
#include "tests/support/test_environment.h"

#include <QTest>

#include <format>
#include <set>

namespace goeswith {
namespace {

Run trainModel(const WorkspaceContext& context, const std::string& model, const Json& settings = Json::object(),
               int seed = 1, bool refit = false) {
    return trainRun(context, makeTrainingConfig(context.getData(), model, settings, seed, refit), "", {});
}

/// Calls `visit` with each test item's top 5 recommendations in each linked category.
void forEachTestList(const WorkspaceContext& context, const Run& run, RankOptions options,
                     const std::function<void(ItemIndex, const ScoredItems&)>& visit) {
    options.count = 5;
    const auto loadedModel = context.getModelCache().loadModel(run);
    for (ItemIndex seed = 0; seed < context.getCatalog().size(); ++seed) {
        if (context.getCatalog()[seed].split != DataSplit::Test) {
            continue;
        }
        const Ranker ranker = loadedModel->makeRanker({seed});
        for (const auto& link :
             loadedModel->labelStatistics->categoryGraph.getEdges(context.getCatalog().getCategory(seed))) {
            visit(seed, ranker.rankInCategory(link.target, options));
        }
    }
}

std::string formatTestLists(const WorkspaceContext& context, const Run& run, const RankOptions& options = {}) {
    std::string lists;
    forEachTestList(context, run, options, [&](ItemIndex, const ScoredItems& list) {
        for (const auto [item, score] : list) {
            lists += std::format("{} ", item);
        }
    });
    return lists;
}

/// Returns the mean of `value` over all pairs of a test seed item and one of its recommendations.
double computeMeanOverLists(const WorkspaceContext& context, const Run& run,
                            const std::function<double(const Item&, const Item&)>& value,
                            const RankOptions& options = {}) {
    double sum = 0;
    double count = 0;
    forEachTestList(context, run, options, [&](ItemIndex seed, const ScoredItems& list) {
        for (const ScoredItem& suggestion : list) {
            sum += value(context.getCatalog()[seed], context.getCatalog()[suggestion.item]);
            ++count;
        }
    });
    return sum / count;
}

/// Returns the top 5 items for each seed item or customer, paired with the expected style digit.
std::vector<std::pair<char, std::vector<ItemIndex>>>
collectContractLists(const WorkspaceContext& context, const Run& run, SearchMode search = SearchMode::Exact) {
    const auto loadedModel = context.getModelCache().loadModel(run);
    const ModelDefinition& model = findModel(run.config.modelName);
    const InteractionHistory& history = context.getSnapshot().history;
    std::vector<std::pair<char, std::vector<ItemIndex>>> lists;
    const auto addList = [&](char style, const ScoredItems& list) {
        std::ranges::transform(list, std::back_inserter(lists.emplace_back(style, 0).second), &ScoredItem::item);
    };
    for (CustomerIndex customer = 0; model.isCustomerModel(run.config) && customer < history.getCustomerCount();
         ++customer) {
        const auto purchasedItems = history.getItems(customer, DataSplit::Train);
        addList(
            history[customer].attributes.at(0).value.back(),
            loadedModel->makeRanker({.customer = customer}).rankCatalog({.count = 5, .excludedItems = purchasedItems}));
    }
    // Collaborative neighbor models can score only items of the training split.
    const DataSplit split = model.family == ModelDefinition::Family::Complements ? DataSplit::Test : DataSplit::Train;
    for (ItemIndex seed = 0; !model.isCustomerModel(run.config) && seed < context.getCatalog().size(); ++seed) {
        if (context.getCatalog()[seed].split == split) {
            addList(context.getCatalog()[seed].id.back(),
                    loadedModel->makeRanker({seed}).rankInCategory((context.getCatalog().getCategory(seed) + 1) % 3,
                                                                   {5, search}));
        }
    }
    return lists;
}

double matchStyle(const Item& seed, const Item& other) {
    return getPlantedTruth(seed.id).style == getPlantedTruth(other.id).style ? 1 : 0;
}

double matchTier(const Item& seed, const Item& other) {
    return getPlantedTruth(seed.id).tier == getPlantedTruth(other.id).tier ? 1 : 0;
}

} // namespace

class TrainingTest : public QObject {
    Q_OBJECT

    TemporaryDirectory tempDir_;

    /// Creates the sample workspace on first use.
    Path getSampleWorkspace() const {
        const Path workspace = tempDir_ / "sample";
        if (!std::filesystem::exists(workspace)) {
            createSample(workspace);
        }
        return workspace;
    }

    /// Creates a toy workspace on first use. `altersTestLabels` removes or changes the labels of the test split.
    /// `hasStrongSignal` adds attributes that follow the style, and concentrates each history on one style.
    Path getContractWorkspace(bool hasCustomers, bool hasStrongSignal, bool altersTestLabels) const {
        const Path workspace =
            tempDir_ / std::format("contract {} {} {}", hasCustomers, hasStrongSignal, altersTestLabels);
        if (std::filesystem::exists(workspace)) {
            return workspace;
        }
        importToyCatalog(tempDir_, workspace, [&](const std::string& id) {
            return hasCustomers || !altersTestLabels || getDefaultSplit(id) != DataSplit::Test;
        });
        if (hasStrongSignal) {
            std::string attributes = "id,finish,collection,designer\n";
            for (const WorkspaceContext context(workspace); const Item& item : context.getCatalog().getItems()) {
                attributes += std::format("{0},finish{1},collection{1},designer{1}\n", item.id, item.id.back());
            }
            importCatalog(workspace, {.items = tempDir_.createFile("attributes.csv", attributes)});
        }
        if (hasCustomers) {
            importToyCustomers(tempDir_, workspace, altersTestLabels, hasStrongSignal ? 0.75F : 0.5F);
        }
        return workspace;
    }

private Q_SLOTS:
    void initTestCase() { isolateUserDirectories(tempDir_); }

    void everyModelSatisfiesContract_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<bool>("byCustomer");
        for (const ModelDefinition& model : getModels()) {
            if (model.recommendsForItems()) {
                QTest::addRow("%s, by item", model.name.c_str()) << QString::fromStdString(model.name) << false;
            }
            if (model.family != ModelDefinition::Family::Complements) {
                QTest::addRow("%s, by customer", model.name.c_str()) << QString::fromStdString(model.name) << true;
            }
        }
    }
    void everyModelSatisfiesContract() {
        const QFETCH(QString, name);
        const QFETCH(bool, byCustomer);
        const std::string model = name.toStdString();
        // Clusters also follow the titles' noise words, and a rule's confidence is estimated from few histories.
        const bool hasStrongSignal = findModel(model).findParameter("clusters") != nullptr || model == "rules";
        const WorkspaceContext context(getContractWorkspace(byCustomer, hasStrongSignal, false));
        const Json settings = findModel(model).findParameter("length") != nullptr
                                  ? Json{{"support", byCustomer ? 0.02 : 0.001}}
                                  : Json::object();
        const Run run = trainModel(context, model, settings);
        const auto lists = collectContractLists(context, run);
        QCOMPARE(trainModel(context, model, settings).checksum, run.checksum);
        QCOMPARE(collectContractLists(context, run, SearchMode::Index), lists);
        QVERIFY(scoreRun(*context.getModelCache().loadModel(run)).contains(Metric::NdcgAt10));

        const WorkspaceContext alteredContext(getContractWorkspace(byCustomer, hasStrongSignal, true));
        QVERIFY(alteredContext.getData().getFingerprint() != context.getData().getFingerprint());
        QCOMPARE(collectContractLists(alteredContext, trainModel(alteredContext, model, settings)), lists);

        // An item's style is the last digit of its id; random lists match it with probability 0.25.
        double matchCount = 0;
        double count = 0;
        for (const auto& [style, items] : lists) {
            QCOMPARE(std::set(items.begin(), items.end()).size(), items.size());
            matchCount +=
                std::ranges::count(items, style, [&](ItemIndex item) { return context.getCatalog()[item].id.back(); });
            count += items.size();
        }
        QCOMPARE_GT(count, 4 * lists.size());
        if (model != "popularity" && model != "bestsellers") {
            QCOMPARE_GT(matchCount / count,
                        findModel(model).family == ModelDefinition::Family::Complements ? 0.8 : 0.6);
        }
        if (findModel(model).findParameter("hidden") != nullptr) {
            QVERIFY(trainModel(context, model, settings, 2).checksum != run.checksum);
        }
    }

    void everyVariantProducesDistinctLists() {
        const WorkspaceContext context(getSampleWorkspace());
        for (const auto& [model, count] : {std::pair(paperModelName, 8), {defaultModelName, 18}}) {
            std::set<std::string> distinctLists;
            for (const ConfigVariant& variant :
                 listAblationVariants(context.getData(), makeTrainingConfig(context.getData(), model,
                                                                            {{"epochs", 1},
                                                                             {"label_share", 0.1},
                                                                             {"members", 2},
                                                                             {"hidden", 16},
                                                                             {"classifier_weight", 0.05}}))) {
                distinctLists.insert(formatTestLists(context, trainRun(context, variant.config, "", {})));
            }
            QCOMPARE(std::ssize(distinctLists), count);
        }
    }

    void earlyStoppingRestoresBestEpoch() {
        importToyCatalog(tempDir_, tempDir_ / "toy");
        const WorkspaceContext context(tempDir_ / "toy");
        const Run run = trainModel(context, paperModelName, {{"patience", 2}});
        std::vector<CurvePoint> points = loadTrainingCurves(context.getData(), run);
        std::erase_if(points, [](const CurvePoint& point) { return point.series != validationSeries; });
        const CurvePoint best = std::ranges::max(points, {}, &CurvePoint::value);
        QCOMPARE(best.epoch, run.epochCount);
        QCOMPARE(points.back().epoch, run.epochCount + 2);
        QVERIFY(
            std::abs(computeValidationNdcg(context.getSnapshot(), *context.getModelCache().loadModel(run)->recommender)
                         .value_or(0) -
                     best.value) < 0.005);
    }

    void recoversPlantedStyleAndPriceTier() {
        const WorkspaceContext context(getSampleWorkspace());
        for (const char* model : {paperModelName, defaultModelName}) {
            const Run run = ensureRun(context, makeTrainingConfig(context.getData(), model), {});
            QCOMPARE_GT(computeMeanOverLists(context, run, matchStyle), 0.85);
            QCOMPARE_GT(computeMeanOverLists(context, run, matchTier), 0.75);
        }
        QCOMPARE_LT(computeMeanOverLists(context, trainModel(context, defaultModelName, {{"price", false}}), matchTier),
                    0.62);
    }

    void shuffledLabelsRecoverNoStyle() {
        createSample(tempDir_ / "shuffled");
        const QStringList lines =
            QString::fromStdString(readFile(tempDir_ / "shuffled/sample/orders.csv")).trimmed().split('\n').mid(1);
        std::vector<QString> members(lines.begin(), lines.end());
        Random(1).shuffle(members);
        QString orders = "order_id,item_id\n";
        for (int row = 0; row < lines.size(); ++row) {
            orders += lines[row].section(',', 0, 0) + ',' + members[row].section(',', 2, 2) + '\n';
        }
        Workspace(tempDir_ / "shuffled").getConnection().execute("DELETE FROM visits");
        importCatalog(tempDir_ / "shuffled",
                      {.interactions = tempDir_.createFile("shuffled.csv", orders.toStdString())});
        const WorkspaceContext context(tempDir_ / "shuffled");
        QCOMPARE_LT(computeMeanOverLists(context, trainModel(context, defaultModelName), matchStyle), 0.35);
    }

    void discoveryReducesPopularityBias() {
        const WorkspaceContext context(getSampleWorkspace());
        const Run run = ensureRun(context, makeTrainingConfig(context.getData(), defaultModelName), {});
        const auto computeMeanSales = [&](float discovery) {
            const auto getSales = [&](const Item&, const Item& item) {
                return context.getModelCache()
                    .loadModel(run)
                    ->labelStatistics->popularity[getItemIndex(context.getCatalog(), item.id)];
            };
            return computeMeanOverLists(context, run, getSales, {.discovery = discovery});
        };
        QCOMPARE_GT(computeMeanSales(-1), computeMeanSales(0));
        QCOMPARE_GT(computeMeanSales(0), 1.5 * computeMeanSales(1));
    }

    void itemAddedAfterTrainingIsSeedAndCandidate() {
        importToyCatalog(tempDir_, tempDir_ / "growing");
        const Run run = trainModel(WorkspaceContext(tempDir_ / "growing"), defaultModelName);
        importCatalog(
            tempDir_ / "growing",
            {.items = tempDir_.createFile("new.csv", "id,title,category\n0,velvet,Lamps\n1,oak,Lamps\n2,oak,Vases\n")});
        const WorkspaceContext context(tempDir_ / "growing");
        const Catalog& catalog = context.getCatalog();
        const auto loadedModel = context.getModelCache().loadModel(run);
        const auto rankCategory = [&](const char* id, const char* category) {
            return loadedModel->makeRanker({getItemIndex(catalog, id)})
                .rankInCategory(getCategoryIndex(catalog, category), {1000, SearchMode::Index});
        };
        QCOMPARE(catalog[rankCategory("0", "Rugs_100%").front().item].id.back(), '2');
        const ScoredItems lamps = rankCategory("00.0.2", "Lamps");
        const auto findRank = [&](const char* id) {
            return std::ranges::find(lamps, getItemIndex(catalog, id), &ScoredItem::item) - lamps.begin();
        };
        QVERIFY(findRank("0") < 30 && findRank("1") > findRank("0"));
        QCOMPARE(rankCategory("0", "Vases").size(), 1);
    }

    void evaluationRejectsRunTrainedOnTestItems() {
        importToyCatalog(tempDir_, tempDir_ / "resplit");
        const WorkspaceContext before(tempDir_ / "resplit");
        const Run refit = trainModel(before, defaultModelName, Json::object(), 1, true);
        const Run heldOut = trainModel(before, defaultModelName);
        QCOMPARE(refit.epochCount, heldOut.epochCount);
        QVERIFY(captureError([&] { evaluateRun(*before.getModelCache().loadModel(refit)); }).contains("refitted"));
        const std::string trained = before.getCatalog()[before.getCatalog().getItemsUpTo(DataSplit::Train).front()].id;
        importCatalog(tempDir_ / "resplit",
                      {.split = tempDir_.createFile("split.csv", "item_id,part\n" + trained + ",test\n")});
        QVERIFY(captureError([&] {
                    evaluateRun(*WorkspaceContext(tempDir_ / "resplit").getModelCache().loadModel(heldOut));
                }).contains("split has changed"));
    }

    void missingImagesAreAnError() {
        createSample(tempDir_ / "moved");
        const Run run = trainModel(WorkspaceContext(tempDir_ / "moved"), paperModelName, {{"epochs", 1}});
        std::filesystem::rename(tempDir_ / "moved", tempDir_ / "elsewhere");
        QCOMPARE(captureError([&] { WorkspaceContext(tempDir_ / "elsewhere").getModelCache().loadModel(run); }), "");
        std::filesystem::remove_all(tempDir_ / "elsewhere/sample/photos");
        const WorkspaceContext context(tempDir_ / "elsewhere");
        QVERIFY(captureError([&] {
                    context.getModelCache().loadModel(run);
                }).contains("none of the catalog's can be read"));
        QVERIFY(captureError([&] { trainModel(context, paperModelName); }).contains("No photo can be read"));
    }

    void tinyCatalogTrainsAndCorruptModelFileIsReported() {
        importCatalog(tempDir_ / "tiny", {.items = tempDir_.createFile("tiny.csv", "id,category\na,X\nb,Y\nc,Y\n"),
                                          .pairs = tempDir_.createFile("pairs.csv", "seed_id,complement_id\na,c\n")});
        const WorkspaceContext context(tempDir_ / "tiny");
        const Run run = trainModel(context, defaultModelName, Json::object(), 1, true);
        QCOMPARE(context.getModelCache().loadModel(run)->makeRanker({0}).rankInCategory(1, {}).front().item, 2);
        tempDir_.createFile("tiny/models/" + run.checksum + ".safetensors", "cut");
        QVERIFY(captureError([&] {
                    WorkspaceContext(tempDir_ / "tiny").getModelCache().loadModel(run);
                }).contains("missing or damaged"));
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::TrainingTest)
#include "training_test.moc"
