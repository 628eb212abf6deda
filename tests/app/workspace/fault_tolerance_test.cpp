#include "app/sample/sample_generator.h"
#include "app/services/import/catalog_images.h"
#include "app/services/import/catalog_import.h"
#include "app/services/import/sample_import.h"
#include "app/services/pack/workspace_pack.h"
#include "app/services/review/edit_history.h"
#include "app/services/review/rule_edits.h"
#include "app/services/training/run_training.h"
#include "app/services/training/runs.h"
#include "app/services/training/training_configs.h"
#include "database/formats/file_io.h"
#include "database/formats/zip_archive.h"
#include "database/stores/checkpoint_store.h"
#include "database/stores/run_store.h"
#include "tests/support/platform_exports.h"
#include "tests/support/test_environment.h"

#include <QProcess>
#include <QTest>

#include <format>

namespace goeswith {
namespace {

namespace fs = std::filesystem;

/// Returns the standard output of `goeswith recommend`, or its standard error if it fails.
QString runRecommend(const Path& workspace, const std::string& run, const std::string& seed,
                     const std::string& category) {
    const ProcessResult result =
        runProgram({"recommend", workspace, "--run", run, "--item", seed, "--category", category, "-k3"});
    return result.exitCode == 0 ? result.standardOutput : result.standardError;
}

void corruptFiles(const Path& directory, std::size_t offset) {
    QVERIFY(!readAllFiles(directory).empty());
    for (const auto& entry : std::vector<fs::directory_entry>(fs::recursive_directory_iterator(directory), {})) {
        if (entry.is_regular_file()) {
            std::string bytes = readFile(entry);
            std::fill(bytes.begin() + std::min(offset, bytes.size()), bytes.end(), 'x');
            writeFile(entry, bytes);
        }
    }
}

/// Aborts training after `epoch`. The exception is not a std::exception, so the checkpoints remain, as after SIGKILL.
void trainUntilEpoch(const WorkspaceContext& context, const TrainingConfig& config, double epoch) {
    struct Killed {};
    ProgressCallbacks abortingCallbacks;
    abortingCallbacks.onCurvePoint = [=](const CurvePoint& point) {
        if (point.epoch > epoch) {
            throw Killed();
        }
    };
    QVERIFY_THROWS_EXCEPTION(Killed, trainRun(context, config, "", abortingCallbacks));
}

} // namespace

class FaultToleranceTest : public QObject {
    Q_OBJECT

    /// Replaced before each test function.
    TemporaryDirectory tempDir_;
    Path toyWorkspace_;
    Path sampleWorkspace_;
    std::string sampleSeed_;
    QString sampleLists_;

    QString recommendForSampleSeed(const Path& workspace) const {
        return runRecommend(workspace, "first", sampleSeed_, "Boots");
    }

    /// Creates the sample workspace with the run "first", and records one of its lists in `sampleLists_`.
    void createTrainedSample() {
        sampleWorkspace_ = tempDir_ / "sample";
        createSample(sampleWorkspace_);
        const WorkspaceContext context(sampleWorkspace_);
        trainRun(context, makeTrainingConfig(context.getData(), "alcir-plus", {{"epochs", 1}, {"ensemble", false}}),
                 "first", {});
        sampleSeed_ = context.getCatalog()[0].id;
        sampleLists_ = recommendForSampleSeed(sampleWorkspace_);
        QCOMPARE(sampleLists_.count('\n'), 4);
    }

private Q_SLOTS:
    void init() {
        tempDir_ = TemporaryDirectory();
        isolateUserDirectories(tempDir_);
        toyWorkspace_ = tempDir_ / "toy";
        importToyCatalog(tempDir_, toyWorkspace_);
    }

    void everyStoredFormatMigratesWithoutLoss_data() {
        QTest::addColumn<int>("format");
        const TemporaryDirectory tempDir;
        importToyCatalog(tempDir, tempDir / "toy");
        for (int format = 1; format <= Workspace(tempDir / "toy").getConnection().queryInteger("PRAGMA user_version");
             ++format) {
            QTest::addRow("%d", format) << format;
        }
    }

    /// Each fixture's lists.csv is the output of the version that created the fixture.
    void everyStoredFormatMigratesWithoutLoss() {
        const QFETCH(int, format);
        const Path directory = tempDir_ / std::format("format-{}", format);
        fs::copy(Path(GOESWITH_FIXTURES) / "workspaces" / directory.filename(), directory, fs::copy_options::recursive);
        const WorkspaceContext context(directory);
        QCOMPARE(context.getCatalog().size(), 45);
        QCOMPARE(context.getCatalog()[7].title, "velvet café 3");
        QCOMPARE(context.getCatalog()[7].getAttributeValue("colour"), "red");
        QCOMPARE(context.getSnapshot().baskets.getRowCount(), format < 3 ? 40 : 80);
        QCOMPARE(context.getSnapshot().history.getCustomerCount(), format < 3 ? 0 : 7);
        QCOMPARE(listRules(context.getData()).size(), format < 3 ? 0 : 1);
        QCOMPARE(fs::exists(directory / std::format("format-{}.backup.sqlite", format)), format < 4);
        if (format > 1) {
            const Run run = findRunByName(context.getData(), "kept");
            QVERIFY(context.getData().isCurrent(run));
            QVERIFY(!loadTrainingCurves(context.getData(), run).empty());
            // The last digits of a score depend on the processor.
            const QRegularExpression extraDigits(R"((\.\d\d)\d+)");
            QCOMPARE(runRecommend(directory, "kept", "000", "Lamps").replace(extraDigits, "\\1"),
                     QString::fromStdString(readFile(directory / "lists.csv")).replace(extraDigits, "\\1"));
        }
    }

    void resumedTrainingProducesIdenticalModel() {
        qputenv(checkpointIntervalVariable, "0");
        const WorkspaceContext context(toyWorkspace_);
        const TrainingConfig config =
            makeTrainingConfig(context.getData(), "alcir-plus", {{"epochs", 4}, {"patience", 9}, {"members", 2}});
        const Run uninterruptedRun = trainRun(context, config, "", {});
        std::vector<std::string> stages;
        const ProgressCallbacks recordingCallbacks{[&](const std::string& stage, double) { stages.push_back(stage); }};
        trainUntilEpoch(context, config, 2.5);
        const Run resumed = trainRun(context, config, "", recordingCallbacks);
        QCOMPARE(std::ranges::count(stages, "Going on after epoch 2"), 1);
        QCOMPARE(resumed.checksum, uninterruptedRun.checksum);
        QCOMPARE(loadTrainingCurves(context.getData(), resumed).size(),
                 loadTrainingCurves(context.getData(), uninterruptedRun).size());

        trainUntilEpoch(context, config, 2.5);
        corruptFiles(toyWorkspace_ / "cache/checkpoints", 30'000);
        QCOMPARE(trainRun(context, config, "", recordingCallbacks).checksum, uninterruptedRun.checksum);
        QCOMPARE(std::ranges::count(stages, "Going on after epoch 2"), 1);
        qunsetenv(checkpointIntervalVariable);
    }

    void divergedTrainingFailsWithoutStoringRun() {
        const WorkspaceContext context(toyWorkspace_);
        const std::size_t before = listRuns(context.getData()).size();
        const TrainingConfig divergingConfig = makeTrainingConfig(
            context.getData(), "dcf", {{"learning_rate", 1.0}, {"weight_decay", 10.0}, {"batch", 16}});
        QVERIFY(captureError([&] { trainRun(context, divergingConfig, "", {}); }).contains("diverged"));
        QCOMPARE(listRuns(context.getData()).size(), before);
    }

    void concurrentCommandsLoseNoEdit() {
        const WorkspaceContext context(toyWorkspace_);
        std::array<QProcess, 6> commands;
        for (ItemIndex item = 0; QProcess& command : commands) {
            command.start(GOESWITH_PROGRAM,
                          {"decide", toyWorkspace_.c_str(), "hide", "--item", context.getCatalog()[item++].id.c_str()});
        }
        applyEdit(
            context.getRuleRepository(),
            makeRulesEdit(context.getCatalog(), {makeItemRule(context.getCatalog(), noItem, 20, RuleAction::Pin)}));
        for (QProcess& command : commands) {
            QVERIFY(command.waitForFinished() && command.exitCode() == 0);
        }
        context.getRuleRepository().reloadRules();
        QCOMPARE(context.getRules()->getRules(RuleScope::Item).size(), commands.size() + 1);
    }

    void corruptCacheIsRebuiltInMovedWorkspace() {
        createTrainedSample();
        corruptFiles(sampleWorkspace_ / "cache", 20);
        fs::rename(sampleWorkspace_, tempDir_ / "déjà vu #1");
        sampleWorkspace_ = tempDir_ / "déjà vu #1";
        QCOMPARE(recommendForSampleSeed(sampleWorkspace_), sampleLists_);
    }

    void corruptFeatureVectorsAreRecomputed() {
        createTrainedSample();
        const Matrix expected = WorkspaceContext(sampleWorkspace_).getFeatureProvider().getFeatures("colour")->matrix;
        Connection(sampleWorkspace_ / "cache/features.sqlite")
            .execute("UPDATE features SET vector = zeroblob(length(vector) - 4 * (rowid % 2)) WHERE rowid % 3 = 0");
        QVERIFY(std::ranges::equal(
            WorkspaceContext(sampleWorkspace_).getFeatureProvider().getFeatures("colour")->matrix.getValues(),
            expected.getValues()));
    }

    void importedShardsFillFeatureCache() {
        createTrainedSample();
        std::array<QProcess, 3> shards;
        std::vector<std::string> importArguments{"import", sampleWorkspace_};
        for (int number = 0; QProcess& shard : shards) {
            importArguments.push_back(tempDir_ / std::format("shards/{}.parquet", ++number));
            shard.start(GOESWITH_PROGRAM, {"embed", sampleWorkspace_.c_str(), "--shard", QString("%1/3").arg(number),
                                           "--out", importArguments.back().c_str()});
        }
        QVERIFY(std::ranges::all_of(shards,
                                    [](QProcess& shard) { return shard.waitForFinished() && shard.exitCode() == 0; }));
        const auto countCachedVectors = [&] {
            return Connection(sampleWorkspace_ / "cache/features.sqlite").queryInteger("SELECT count(*) FROM features");
        };
        const std::int64_t expectedCount = countCachedVectors();
        fs::remove_all(sampleWorkspace_ / "cache");
        QCOMPARE(runProgram(importArguments).exitCode, 0);
        QCOMPARE(countCachedVectors(), expectedCount);
        QCOMPARE(recommendForSampleSeed(sampleWorkspace_), sampleLists_);
    }

    void relinkFindsMovedImages() {
        createTrainedSample();
        fs::rename(sampleWorkspace_ / "sample", tempDir_ / "elsewhere");
        QVERIFY(recommendForSampleSeed(sampleWorkspace_).contains("relink"));
        QVERIFY(captureError([&] {
                    relinkImages(WorkspaceContext(sampleWorkspace_).getData(), toyWorkspace_);
                }).contains("none of the missing"));
        QCOMPARE(relinkImages(WorkspaceContext(sampleWorkspace_).getData(), tempDir_ / "elsewhere"), 1008);
        QCOMPARE(recommendForSampleSeed(sampleWorkspace_), sampleLists_);
    }

    void packIsSelfContained() {
        createTrainedSample();
        const Path pack = tempDir_ / "demo.goeswith";
        packWorkspace(WorkspaceContext(sampleWorkspace_).getFeatureProvider(), pack, {}, {});
        fs::remove_all(sampleWorkspace_);
        unpackWorkspace(pack, tempDir_ / "there");
        QCOMPARE(recommendForSampleSeed(tempDir_ / "there"), sampleLists_);
        const WorkspaceContext unpacked(tempDir_ / "there");
        QCOMPARE(runProgram({"compare", unpacked.getDirectory(), "--run=first"}).exitCode, 0);
        QCOMPARE(runProgram({"recommend", unpacked.getDirectory(), "--run=first", "--image",
                             tempDir_.createFile("new.png", makeSolidPng(0x2040a0))})
                     .standardOutput.count('\n'),
                 11);
        QVERIFY(captureError([&] { unpackWorkspace(pack, unpacked.getDirectory()); }).contains("not empty"));
    }

    void packIncludesCustomersOnlyOnRequest() {
        importCatalog(
            toyWorkspace_,
            {.interactions = tempDir_.createFile(
                 "bought.csv", "customer_id,item_id,order_id\nregular7,00.0.0,bill9\nregular7,00.1.0,bill9\n"),
             .customers = tempDir_.createFile("people.csv", "customer_id,taste\nregular7,baroque\n")});
        const WorkspaceContext context(toyWorkspace_);
        trainRun(context, makeTrainingConfig(context.getData(), "als-implicit", {{"iterations", 1}}, 1, true),
                 "personal", {});
        const std::string pseudonym = context.getSnapshot().history[0].id;
        for (const bool includesCustomers : {false, true}) {
            const Path directory = tempDir_ / std::format("unpacked {}", includesCustomers);
            packWorkspace(context.getFeatureProvider(), tempDir_ / "toy.goeswith",
                          {.includesCustomers = includesCustomers}, {});
            unpackWorkspace(tempDir_ / "toy.goeswith", directory);
            for (const char* personalText : {pseudonym.c_str(), "baroque", "bill9"}) {
                QCOMPARE(readAllFiles(directory).contains(personalText), includesCustomers);
            }
            QCOMPARE(WorkspaceContext(directory).getSnapshot().baskets.getRowCount(),
                     context.getSnapshot().baskets.getRowCount());
        }
    }

    void untrustedWorkspaceCannotWriteOutsideItsDirectory() {
        ZipWriter zip(tempDir_ / "odd.goeswith");
        zip.addEntry("models/../../escaped", "text");
        zip.commit();
        QVERIFY(
            captureError([&] { unpackWorkspace(tempDir_ / "odd.goeswith", tempDir_ / "odd"); }).contains("outside"));
        QVERIFY(!fs::exists(tempDir_ / "escaped") && !fs::exists(tempDir_ / "odd"));

        tempDir_.createFile("outside/kept", "mine");
        for (const char* symlinkPath :
             {"models", "cache", "cache/checkpoints", "cache/features.sqlite", "goeswith.sqlite-wal"}) {
            const Path directory = tempDir_ / "linked";
            fs::remove_all(directory);
            importToyCatalog(tempDir_, directory);
            fs::create_directories((directory / symlinkPath).parent_path());
            fs::create_symlink(tempDir_ / (Path(symlinkPath).has_extension() ? "outside/kept" : "outside"),
                               directory / symlinkPath);
            QVERIFY2(runProgram({"train", directory, "--set=epochs=1", "--set=ensemble=off"})
                         .standardError.contains("is a symbolic link"),
                     symlinkPath);
            QCOMPARE(readAllFiles(tempDir_ / "outside"), "mine");
        }

        QCOMPARE(runProgram({"train", toyWorkspace_, "--model=popularity"}).exitCode, 0);
        Workspace(toyWorkspace_).getConnection().execute("UPDATE runs SET checksum = '../../outside/kept'");
        tempDir_.createFile("outside/kept.safetensors", "too");
        const WorkspaceContext context(toyWorkspace_);
        deleteRun(context.getData(), listRuns(context.getData()).at(0));
        QVERIFY(listRuns(context.getData()).empty());
        QVERIFY(fs::exists(tempDir_ / "outside/kept.safetensors"));
    }
};

} // namespace goeswith

QTEST_MAIN(goeswith::FaultToleranceTest)
#include "fault_tolerance_test.moc"
