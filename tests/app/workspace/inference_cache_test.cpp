#include "app/services/catalog_lookup.h"
#include "app/services/import/catalog_import.h"
#include "app/services/training/run_training.h"
#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "core/util/error.h"
#include "core/util/random.h"
#include "database/stores/prepared_store.h"
#include "tests/support/test_environment.h"

#include <QTest>

#include <format>

namespace goeswith {
namespace {

namespace fs = std::filesystem;

/// Returns the scores of all candidates for every 37th seed item.
std::vector<float> computeScores(const Path& workspace, const Run& run) {
    const WorkspaceContext context(workspace);
    const auto loadedModel = context.getModelCache().loadModel(run);
    std::vector<float> scores;
    for (ItemIndex seed = 0; seed < context.getCatalog().size(); seed += 37) {
        const auto scorer = loadedModel->recommender->createScorer({seed});
        for (CategoryIndex target = 0; target < context.getCatalog().getCategoryCount(); ++target) {
            std::ranges::copy(scorer->scoreItems(target, context.getCatalog().getCategoryItems(target)),
                              std::back_inserter(scores));
        }
    }
    return scores;
}

bool areClose(const std::vector<float>& left, const std::vector<float>& right) {
    return !left.empty() && std::ranges::equal(left, right, [](float leftScore, float rightScore) {
        return std::abs(leftScore - rightScore) < 1e-3F;
    });
}

std::string makeItemTable(int count, const char* category) {
    std::string table = "id,title,category,price\n";
    for (int number = 0; number < count; ++number) {
        table += std::format("0{}x,{} model{} size{},{},{}\n", number, number % 3 == 0 ? "oak" : "velvet", number % 7,
                             number % 5, category, 5 + number % 31);
    }
    return table;
}

} // namespace

class InferenceCacheTest : public QObject {
    Q_OBJECT

    TemporaryDirectory tempDir_;
    Path workspace_ = tempDir_ / "shop";

    Run trainInNewWorkspace(const std::string& model) const {
        fs::remove_all(workspace_);
        importToyCatalog(tempDir_, workspace_);
        const WorkspaceContext context(workspace_);
        return trainRun(
            context, makeTrainingConfig(context.getData(), model, {{"epochs", 2}, {"hidden", 16}, {"dimensions", 20}}),
            "", {});
    }

private Q_SLOTS:
    void initTestCase() { isolateUserDirectories(tempDir_); }

    void onlyAddedItemsAreEncoded_data() {
        QTest::addColumn<QString>("model");
        QTest::addColumn<QString>("table");
        QTest::addColumn<bool>("isCacheReused");
        for (const char* model : {"alcir-plus", "alcir", "dcf", "p-companion"}) {
            QTest::addRow("%s", model) << model << QString::fromStdString(makeItemTable(100, "Lamps")) << true;
        }
        const QString defaultModel = "alcir-plus";
        QTest::addRow("a new category") << defaultModel << QString::fromStdString(makeItemTable(9, "Beds")) << true;
        QTest::addRow("stock") << defaultModel << "id,stock\n00.1.0,0\n" << true;
        QTest::addRow("too many") << defaultModel << QString::fromStdString(makeItemTable(400, "Lamps")) << false;
        QTest::addRow("a title") << defaultModel << "id,title\n00.1.0,velvet\n" << false;
        QTest::addRow("a price") << defaultModel << "id,price\n00.1.0,900\n" << false;
        QTest::addRow("a category") << defaultModel << "id,category\n00.1.0,Rugs_100%\n" << false;
    }
    void onlyAddedItemsAreEncoded() {
        const QFETCH(QString, model);
        const QFETCH(QString, table);
        const QFETCH(bool, isCacheReused);
        const Run run = trainInNewWorkspace(model.toStdString());
        const std::string cacheBytes = readFile(workspace_ / getPreparedPath(run));
        importCatalog(workspace_, {.items = tempDir_.createFile("more.csv", table.toStdString())});
        const std::vector<float> scores = computeScores(workspace_, run);
        QCOMPARE(readFile(workspace_ / getPreparedPath(run)) == cacheBytes, isCacheReused);
        fs::remove_all(workspace_ / "cache");
        QVERIFY(areClose(scores, computeScores(workspace_, run)));
    }

    void cacheIsOptionalAndDeletedWithRun() {
        const Run run = trainInNewWorkspace("alcir-plus");
        const std::vector<float> scores = computeScores(workspace_, run);
        fs::rename(workspace_ / "cache/prepared", tempDir_ / "aside");
        tempDir_.createFile("shop/cache/prepared", "no folder");
        QCOMPARE(computeScores(workspace_, run), scores);
        fs::remove(workspace_ / "cache/prepared");
        fs::rename(tempDir_ / "aside", workspace_ / "cache/prepared");
        deleteRun(WorkspaceContext(workspace_).getData(), run);
        QVERIFY(fs::is_empty(workspace_ / "cache/prepared"));
    }

    void corruptCacheIsRebuiltOrReadWithinBounds() {
        const Run run = trainInNewWorkspace("alcir-plus");
        const Path file = workspace_ / getPreparedPath(run);
        const std::string originalBytes = readFile(file);
        const auto modificationTime = fs::last_write_time(file);
        const std::vector<float> scores = computeScores(workspace_, run);
        Random random(5);
        for (int round = 0; round < 60; ++round) {
            std::string bytes = originalBytes;
            for (int count = 0; count < 40; ++count) {
                bytes[random.nextIndex(round % 10 == 9 ? 2000 : bytes.size())] =
                    static_cast<char>(random.nextIndex(256));
            }
            writeFile(file, bytes);
            if (round < 5) {
                QCOMPARE(computeScores(workspace_, run), scores);
                continue;
            }
            // With the original mtime the cache counts as valid, so the corruption may go undetected.
            fs::last_write_time(file, modificationTime);
            try {
                QCOMPARE(computeScores(workspace_, run).size(), scores.size());
            } catch (const InputError& error) {
                QVERIFY(QString(error.what()).contains("cache is damaged"));
            }
        }
    }

    void largeCategoryUsesQuantizedScanWithoutIndex() {
        const Run run = trainInNewWorkspace("alcir-plus");
        importCatalog(workspace_, {.items = tempDir_.createFile("more.csv", makeItemTable(4200, "Lamps"))});
        const WorkspaceContext context(workspace_);
        const auto loadedModel = context.getModelCache().loadModel(run);
        const CategoryIndex lamps = getCategoryIndex(context.getCatalog(), "Lamps");
        loadedModel->recommender->warmUpCategory(lamps);
        for (const ItemIndex seed : context.getCatalog().getCategoryItems(0).first(10)) {
            const Ranker ranker = loadedModel->makeRanker({seed});
            QCOMPARE_LT(ranker.getScorer()
                            .retrieveCandidates(lamps, 10, SearchMode::IndexIfReady)
                            .value_or(context.getCatalog().getAllItemIndices())
                            .size(),
                        300);
            QCOMPARE(computeRecall(ranker.rankInCategory(lamps, {10, SearchMode::IndexIfReady}),
                                   ranker.rankInCategory(lamps, {10})),
                     1);
        }
        QVERIFY(!loadedModel->recommender->isIndexed(lamps));
        loadedModel->recommender->warmUpCategory(0);
        QVERIFY(loadedModel->recommender->isIndexed(0));
    }
};

} // namespace goeswith

QTEST_GUILESS_MAIN(goeswith::InferenceCacheTest)
#include "inference_cache_test.moc"
